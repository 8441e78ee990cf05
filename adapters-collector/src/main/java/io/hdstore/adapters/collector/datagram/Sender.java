package io.hdstore.adapters.collector.datagram;

import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowBuffer;
import io.hdstore.domain.flow.FlowField;

/** The exporter of a datagram, as a decoder sees it. */
public interface Sender {
  void count(ExporterCount count, long amount);

  /** Its clock showed this when the current datagram arrived. */
  void clockShowed(long exportMs);

  /** The sequence has a pending gap. */
  void watch(Sequence sequence);

  /** Completes rows that were just decoded, with what is the same for all protocols. */
  void complete(FlowBuffer flows, int from, int to, FlowField.Format format, long receivedMs);
}
