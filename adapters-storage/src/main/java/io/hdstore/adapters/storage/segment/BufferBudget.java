package io.hdstore.adapters.storage.segment;

import java.util.concurrent.atomic.AtomicLong;

/** The heap that all writers together may fill with rows that are not yet encoded. */
public final class BufferBudget {
  private final long maxBytes;
  private final AtomicLong used = new AtomicLong();

  public BufferBudget(long maxBytes) {
    this.maxBytes = maxBytes;
  }

  void add(long bytes) {
    used.addAndGet(bytes);
  }

  boolean isExceeded() {
    return used.get() > maxBytes;
  }
}
