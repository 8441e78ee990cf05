package io.hdstore.application.scan;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Shares a node's cores between scans by their weights. The cores go to the scans that have had the
 * least time for their weight. A scan's first milliseconds never wait, so searches stay quick.
 */
final class TimeShare {
  /** How long a worker runs before it asks whether another's turn has come. */
  static final long TURN_NANOS = 2_000_000;

  private final int cores;
  private final List<Waiter> waiting = new ArrayList<>();
  private int busy;

  /** Where a scan that has been idle starts, so that it cannot save up time. */
  private long present;

  /** What one scan has used. */
  static final class Account {
    private final int weight;
    private long nanos;
    private long weighted;

    Account(int weight) {
      this.weight = weight;
    }
  }

  private record Waiter(Account account, Runnable call) {}

  TimeShare(int cores) {
    this.cores = cores;
  }

  /**
   * Takes a core, now or later.
   *
   * @return false if the worker must wait; it has the core when {@code call} runs
   */
  synchronized boolean enter(Account account, Runnable call) {
    account.weighted = Math.max(account.weighted, present);
    if (busy < cores || account.nanos < TURN_NANOS) {
      busy++;
      return true;
    }
    waiting.add(new Waiter(account, call));
    return false;
  }

  /**
   * Ends a turn, and keeps the core unless another scan is due.
   *
   * @return false if the worker must wait; it has the core again when {@code call} runs
   */
  boolean carryOn(Account account, long nanos, Runnable call) {
    Waiter own = new Waiter(account, call);
    Waiter next;
    synchronized (this) {
      waiting.addFirst(own);
      next = handOver(account, nanos);
    }
    boolean kept = own.equals(next);
    if (next != null && !kept) {
      next.call.run();
    }
    return kept;
  }

  void leave(Account account, long nanos) {
    Waiter next = handOver(account, nanos);
    if (next != null) {
      next.call.run();
    }
  }

  /** Stops waiting, and returns false if the call has come first. */
  synchronized boolean withdraw(Runnable call) {
    return waiting.removeIf(waiter -> waiter.call.equals(call));
  }

  private synchronized @Nullable Waiter handOver(Account account, long nanos) {
    account.nanos += nanos;
    account.weighted += nanos / account.weight;
    if (busy > cores || waiting.isEmpty()) {
      busy--;
      return null;
    }
    Waiter next =
        Collections.min(waiting, Comparator.comparingLong(waiter -> waiter.account.weighted));
    waiting.remove(next);
    present = Math.max(present, next.account.weighted);
    return next;
  }
}
