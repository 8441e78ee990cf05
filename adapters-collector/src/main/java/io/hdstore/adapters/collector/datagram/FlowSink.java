package io.hdstore.adapters.collector.datagram;

import io.hdstore.domain.flow.FlowBuffer;
import org.jspecify.annotations.Nullable;

/** Where decoded flows go. */
public interface FlowSink {
  /** A buffer with room for at least one record, or null if records must be dropped. */
  @Nullable FlowBuffer buffer();
}
