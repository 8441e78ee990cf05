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
 * The flows between the decoder and the writer, in a bounded number of buffers. Buffers are used
 * again, since garbage of their size would pause the receiver for longer than a socket can wait.
 */
final class Backlog implements FlowSink {
  static final int BUFFER_ROWS = 8192;

  /** A buffer in which every field is in use, with IPv6 addresses. */
  static final long BUFFER_BYTES = BUFFER_ROWS * 400L;

  private static final int USUAL_WRITE =
      12 * Math.max(3, Runtime.getRuntime().availableProcessors());
  private static final int MOST_IN_A_WRITE = 128;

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

  /** Whether enough is ready to give every core a block to encode. */
  boolean fillsAWrite() {
    return readyCount() >= Math.min(USUAL_WRITE, mostInAWrite());
  }

  synchronized List<FlowBuffer> take() {
    List<FlowBuffer> first = ready.subList(0, Math.min(mostInAWrite(), ready.size()));
    List<FlowBuffer> taken = List.copyOf(first);
    first.clear();
    return taken;
  }

  private synchronized int readyCount() {
    return ready.size();
  }

  void release(List<FlowBuffer> buffers) {
    buffers.forEach(FlowBuffer::clear);
    synchronized (this) {
      buffers.forEach(free::push);
    }
  }

  private int mostInAWrite() {
    return Math.clamp(capacity / 3, 1, MOST_IN_A_WRITE);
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
