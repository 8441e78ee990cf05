package io.hdstore.adapters.collector.netflow;

import io.hdstore.domain.flow.FlowField;

/**
 * What a message's header says about all its records.
 *
 * @param uptimeMs the exporter's uptime at {@code exportMs}, or {@link #NO_UPTIME}
 * @param rate the sampling rate, or 0
 */
record Header(FlowField.Format format, long exportMs, long uptimeMs, long rate, long receivedMs) {
  static final long NO_UPTIME = -1;
}
