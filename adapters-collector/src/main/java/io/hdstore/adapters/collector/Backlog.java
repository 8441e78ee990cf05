package io.hdstore.adapters.collector;

import io.hdstore.adapters.collector.datagram.FlowSink;
import io.hdstore.adapters.collector.exporter.Exporters;
import io.hdstore.domain.flow.FlowBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The flows between the receiver and the writer, in a bounded number of buffers. Buffers are used
 * again, since garbage of their size would pause the receiver for longer than a socket can wait.
 */
final class Backlog implements FlowSink {
  static final int BUFFER_ROWS = 8192;

  /** A buffer in which every field is in use, with IPv6 addresses. */
  static final long BUFFER_BYTES = BUFFER_ROWS * 400L;

  private final Deque<FlowBuffer> free = new ArrayDeque<>();
  private final List<FlowBuffer> ready = new ArrayList<>();
  private final Exporters exporters;
  private final int capacity;
  private int allocated;
  private @Nullable FlowBuffer current;

  Backlog(Exporters exporters, long bytes) {
    this.exporters = exporters;
    capacity = Math.clamp(bytes / BUFFER_BYTES, 2, Integer.MAX_VALUE);
  }

  @Override
  public @Nullable FlowBuffer buffer() {
    if (current == null || current.room() == 0) {
      current = exchange(current);
    }
    return current;
  }

  /** Hands over the buffer that is being filled, and returns how many are now ready. */
  int seal() {
    // The exporters hold their own lock while they fill a buffer.
    synchronized (exporters) {
      if (current != null && current.size() > 0) {
        current = exchange(current);
      }
    }
    return readyCount();
  }

  int capacity() {
    return capacity;
  }

  synchronized List<FlowBuffer> take(int limit) {
    List<FlowBuffer> first = ready.subList(0, Math.min(limit, ready.size()));
    List<FlowBuffer> taken = List.copyOf(first);
    first.clear();
    return taken;
  }

  synchronized int readyCount() {
    return ready.size();
  }

  void release(List<FlowBuffer> buffers) {
    buffers.forEach(FlowBuffer::clear);
    synchronized (this) {
      buffers.forEach(free::push);
    }
  }

  private synchronized @Nullable FlowBuffer exchange(@Nullable FlowBuffer full) {
    if (full != null) {
      ready.add(full);
    }
    if (free.isEmpty() && allocated < capacity) {
      allocated++;
      return new FlowBuffer(BUFFER_ROWS);
    }
    return free.poll();
  }
}
