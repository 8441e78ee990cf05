package io.hdstore.application.scan;

import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Kind;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.LongSupplier;

/**
 * The part of the heap in which scans group and sort. One that may need much of it waits for room,
 * so that many at once do not run the writes and the small queries out of memory. Its bound does
 * not tell a search from a large scan, so a few may begin on trial, and wait only once they grow.
 */
final class HeapShare {
  /** So many small scans fit, which is about as many as the doors let in. */
  private static final int SMALL_SCANS = 256;

  /** Holders whose readers have paused this long may be waiting for the very scan that waits. */
  static final long STALL_NANOS = 1_000_000_000;

  /** What a scan may hold by the end of the blocks in which it outgrows its trial. */
  static final long TRIAL_BYTES = 16 << 20;

  private static final long CHECK_MILLIS = 20;

  private final long capacity;
  private final LongSupplier nanoClock;
  private final Set<Claim> holders = new HashSet<>();
  private final Set<Claim> onTrial = new HashSet<>();

  HeapShare(long capacity, LongSupplier nanoClock) {
    this.capacity = capacity;
    this.nanoClock = nanoClock;
  }

  /** For a reading that holds at most so many rows. */
  Claim claim(long rows, List<Kind> kinds, QueryContext context) {
    // Strings are a guess, and both sorting and grouping hold a row about three times over.
    double bytes = 3.0 * rows * kinds.stream().mapToInt(kind -> kind == Kind.BYTES ? 40 : 12).sum();
    return new Claim((long) Math.min(bytes, (double) context.memoryBudget()), context.lifecycle());
  }

  final class Claim {
    private final long bytes;
    private final QueryLifecycle lifecycle;
    private boolean begun;
    private boolean working;
    private long pausedAt;

    private Claim(long bytes, QueryLifecycle lifecycle) {
      this.bytes = bytes;
      this.lifecycle = lifecycle;
    }

    /** The first call waits for room, or throws if the query ends first. */
    void resume() {
      if (!isSmall() && enter()) {
        lifecycle.onEnd(this::release);
      }
    }

    /** Ends the trial, if there is one, and waits for room. */
    void grow() {
      if (!isSmall()) {
        synchronized (HeapShare.this) {
          awaitRoom();
          // The query may have ended and released it in the meantime.
          if (onTrial.remove(this)) {
            holders.add(this);
          }
        }
      }
    }

    void pause() {
      if (!isSmall()) {
        synchronized (HeapShare.this) {
          working = false;
          pausedAt = nanoClock.getAsLong();
        }
      }
    }

    void release() {
      if (!isSmall()) {
        synchronized (HeapShare.this) {
          holders.remove(this);
          onTrial.remove(this);
          HeapShare.this.notifyAll();
        }
      }
    }

    private boolean isSmall() {
      return bytes <= capacity / SMALL_SCANS;
    }

    /** Whether it is new among the holders or those on trial. */
    private boolean enter() {
      synchronized (HeapShare.this) {
        boolean isFirst = !begun;
        begun = true;
        working = true;
        if (isFirst && (onTrial.size() + 1) * TRIAL_BYTES <= capacity / 3) {
          return onTrial.add(this);
        }
        if (onTrial.contains(this)) {
          return false;
        }
        awaitRoom();
        return holders.add(this);
      }
    }

    private void awaitRoom() {
      while (!mayRun()) {
        lifecycle.checkRunning();
        try {
          HeapShare.this.wait(CHECK_MILLIS);
        } catch (InterruptedException stopping) {
          Thread.currentThread().interrupt();
          break;
        }
      }
    }

    /** A statement that holds room never waits for more, since others may be waiting for it. */
    private boolean mayRun() {
      long now = nanoClock.getAsLong();
      return holders.stream().anyMatch(holder -> holder.lifecycle.equals(lifecycle))
          || holders.stream().mapToLong(holder -> holder.bytes).sum() <= capacity - bytes
          || holders.stream()
              .allMatch(holder -> !holder.working && now - holder.pausedAt >= STALL_NANOS);
    }
  }
}
