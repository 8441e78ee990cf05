package io.hdstore.application.scan;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * The rows that scans have made and their readers have not taken. While they fill their room no
 * scan makes many more, and readers that have stopped lose their statements instead of the process
 * its heap.
 */
final class Backlogs {
  static final long STALL_NANOS = 3_000_000_000L;

  /** A scan that gives no more rows never waits. */
  private static final long FEW_ROWS = 10_000;

  /** A backlog under this share of the room is not counted. The doors let in fewer readers. */
  private static final int NEGLIGIBLE = 1024;

  private static final long CHECK_NANOS = 20_000_000;

  private final long capacity;
  private final LongSupplier nanoClock;
  private final Set<Backlog> holders = new HashSet<>();
  private volatile long total;

  Backlogs(long capacity, LongSupplier nanoClock) {
    this.capacity = capacity;
    this.nanoClock = nanoClock;
  }

  /** One reading's part. */
  final class Backlog {
    private final long rowBound;
    private final QueryLifecycle lifecycle;
    private final Consumer<HdException> discard;
    private volatile long bytes;
    private boolean watchesEnd;
    private long takenAt;

    /**
     * @param discard lets go of the rows, so that the reader gets this failure in their place
     */
    Backlog(long rowBound, QueryLifecycle lifecycle, Consumer<HdException> discard) {
      this.rowBound = rowBound;
      this.lifecycle = lifecycle;
      this.discard = discard;
    }

    /** Its reader has just been here, and so many bytes await it. */
    void hold(long size) {
      long counted = size > capacity / NEGLIGIBLE ? size : 0;
      if (counted > 0 || bytes > 0) {
        count(counted);
      }
      if (counted > 0 && !watchesEnd) {
        watchesEnd = true;
        lifecycle.onEnd(() -> count(0));
      }
    }

    private void count(long size) {
      synchronized (Backlogs.this) {
        long left = lifecycle.state() == QueryLifecycle.State.RUNNING ? size : 0;
        total = total - bytes + left;
        bytes = left;
        takenAt = nanoClock.getAsLong();
        if (left > 0) {
          holders.add(this);
        } else {
          holders.remove(this);
        }
      }
    }

    /** Call it while holding nothing. It throws if the query ends first. */
    void awaitRoom() {
      while (rowBound > FEW_ROWS && total > capacity && !Thread.currentThread().isInterrupted()) {
        Backlog stalled = takeLongestStalled();
        if (stalled != null) {
          stalled.end();
        } else {
          lifecycle.checkRunning();
          LockSupport.parkNanos(CHECK_NANOS);
        }
      }
    }

    private void end() {
      var failure =
          new HdException(
              ErrorCode.OUT_OF_MEMORY,
              "The result was left unread while other queries needed its memory. Read it without"
                  + " pauses, or give the JVM more heap");
      lifecycle.fail(failure);
      discard.accept(failure);
    }
  }

  private synchronized @Nullable Backlog takeLongestStalled() {
    long now = nanoClock.getAsLong();
    Backlog stalled =
        holders.stream()
            .filter(holder -> total > capacity && now - holder.takenAt >= STALL_NANOS)
            .max(Comparator.comparingLong(holder -> now - holder.takenAt))
            .orElse(null);
    if (stalled != null) {
      stalled.count(0);
    }
    return stalled;
  }
}
