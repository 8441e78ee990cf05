package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The workers of this process. They are started when needed, and end when it does. */
final class Workers {
  private static final Duration KEPT_IDLE = Duration.ofMinutes(1);

  /** A start costs as much as many statements, so a busy worker gets this long to come back. */
  private static final long PATIENCE_MILLIS = 50;

  static final Workers SHARED = new Workers(16, Duration.ofSeconds(10));

  private final int most;
  private final Duration longestPause;
  private final Map<Worker, Borrower> busy = new HashMap<>();
  private final Deque<Idle> idle = new ArrayDeque<>();
  private final Deque<Thread> waiting = new ArrayDeque<>();
  private CompletableFuture<Void> start = CompletableFuture.completedFuture(null);

  /** The statement that has a worker. */
  interface Borrower {
    QueryLifecycle lifecycle();

    /** For how long its reader has not asked for rows. */
    Duration pause();
  }

  private record Idle(Worker worker, Future<?> expiry) {}

  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().daemon().name("sql-workers").factory());

  Workers(int most, Duration longestPause) {
    this.most = most;
    this.longestPause = longestPause;
    timer.setRemoveOnCancelPolicy(true);
  }

  /**
   * Callers are served in the order of their coming, so one that kills workers starves no other.
   */
  synchronized Worker borrow(Borrower borrower) {
    Thread caller = Thread.currentThread();
    waiting.add(caller);
    try {
      return awaitTurn(caller, borrower);
    } finally {
      waiting.remove(caller);
      notifyAll();
    }
  }

  /** One worker is started at a time, however many callers wait. */
  private synchronized Worker awaitTurn(Thread caller, Borrower borrower) {
    QueryLifecycle lifecycle = borrower.lifecycle();
    long began = System.nanoTime();
    while (true) {
      lifecycle.checkRunning();
      while (caller.equals(waiting.peek()) && !idle.isEmpty()) {
        Idle first = idle.pop();
        first.expiry().cancel(false);
        if (first.worker().isAlive()) {
          busy.put(first.worker(), borrower);
          return first.worker();
        }
      }
      boolean waited = System.nanoTime() - began >= TimeUnit.MILLISECONDS.toNanos(PATIENCE_MILLIS);
      if (waited || busy.isEmpty()) {
        startOneIfNoneIsIdle();
      }
      if (caller.equals(waiting.peek()) && busy.size() >= most) {
        endLongestPaused();
      }
      CompletableFuture<Void> awaited = start.isDone() ? null : start;
      try {
        wait(PATIENCE_MILLIS);
      } catch (InterruptedException interrupted) {
        Thread.currentThread().interrupt();
        lifecycle.cancel();
      }
      if (awaited != null && awaited.isCompletedExceptionally()) {
        throw new HdException(
            ErrorCode.UPSTREAM_UNAVAILABLE,
            "Cannot start the process that this statement needs. The log says why",
            awaited.exceptionNow());
      }
    }
  }

  /** While none is idle, one may keep some memory for a while, as its code is compiled by now. */
  void giveBack(Worker worker, long budget) {
    boolean fresh = worker.isFresh(hasIdle() ? 0 : budget / 2);
    if (!fresh) {
      worker.discard();
    }
    synchronized (this) {
      busy.remove(worker);
      if (fresh) {
        keep(worker);
      } else {
        startOneIfNoneIsIdle();
      }
    }
  }

  /** Until it has given its worker back it stays the longest paused, so no other is ended. */
  private synchronized void endLongestPaused() {
    busy.values().stream()
        .max(Comparator.comparing(Borrower::pause))
        .filter(borrower -> borrower.pause().compareTo(longestPause) > 0)
        .ifPresent(
            borrower -> Thread.startVirtualThread(() -> borrower.lifecycle().fail(leftUnread())));
  }

  private static HdException leftUnread() {
    return new HdException(
        ErrorCode.LIMIT_EXCEEDED,
        "The result was left unread while other statements waited for its worker. Read it without"
            + " pauses");
  }

  private synchronized void startOneIfNoneIsIdle() {
    if (idle.isEmpty() && start.isDone() && busy.size() < most) {
      start =
          CompletableFuture.runAsync(
              this::startOne, Thread.ofPlatform().daemon().name("sql-worker-start")::start);
    }
  }

  private void startOne() {
    try {
      keep(new Worker());
    } catch (IOException | RuntimeException failure) {
      System.getLogger(Workers.class.getName())
          .log(System.Logger.Level.ERROR, "Cannot start a worker for SQL", failure);
      throw NativeLibrary.unchecked(failure);
    }
  }

  private synchronized void keep(Worker worker) {
    idle.push(
        new Idle(
            worker, timer.schedule(() -> expire(worker), KEPT_IDLE.toSeconds(), TimeUnit.SECONDS)));
    notifyAll();
  }

  private synchronized boolean hasIdle() {
    return !idle.isEmpty();
  }

  /** One small one stays, so that the next statement need not wait for a start. */
  private synchronized void expire(Worker worker) {
    if ((idle.size() > 1 || !worker.isFresh(0))
        && idle.removeIf(it -> it.worker().equals(worker))) {
      worker.discard();
      startOneIfNoneIsIdle();
    }
  }
}
