package io.hdstore.adapters.storage.segment;

import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;

/** The heap that all writers together may fill with rows that are not yet encoded. */
public final class BufferBudget {
  private final long maxBytes;
  private final AtomicLong used = new AtomicLong();
  private final Semaphore workers = new Semaphore(Runtime.getRuntime().availableProcessors() + 1);

  public BufferBudget(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  /** Sorting and encoding take scratch memory, so no more run at once than keep the cores busy. */
  <T> T withScratch(Supplier<T> work) {
    workers.acquireUninterruptibly();
    try {
      return work.get();
    } finally {
      workers.release();
    }
  }

  boolean isExceeded() {
    return used.get() > maxBytes;
  }
}
