package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/** The workers of this process. They are started when needed, and end when it does. */
final class Workers {
  private static final int MOST = 16;
  private static final Duration KEPT_IDLE = Duration.ofMinutes(1);

  /** A start costs as much as many statements, so a busy worker gets this long to come back. */
  private static final long PATIENCE_MILLIS = 50;

  static final Workers SHARED = new Workers();

  private final Deque<Idle> idle = new ArrayDeque<>();
  private CompletableFuture<Void> start = CompletableFuture.completedFuture(null);
  private int busy;

  private record Idle(Worker worker, Future<?> expiry) {}

  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().daemon().name("sql-workers").factory());

  private Workers() {
    timer.setRemoveOnCancelPolicy(true);
  }

  /** Waits for the first that is free. One is started at a time, however many callers wait. */
  synchronized Worker borrow(QueryLifecycle lifecycle) {
    for (boolean waited = false; ; waited = true) {
      lifecycle.checkRunning();
      for (Idle first = idle.poll(); first != null; first = idle.poll()) {
        first.expiry().cancel(false);
        if (first.worker().isAlive()) {
          busy++;
          return first.worker();
        }
      }
      if (start.isDone() && busy < MOST && (waited || busy == 0)) {
        start =
            CompletableFuture.runAsync(
                this::startOne, Thread.ofPlatform().daemon().name("sql-worker-start")::start);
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

  void giveBack(Worker worker) {
    boolean fresh = worker.isFresh();
    if (!fresh) {
      worker.discard();
    }
    synchronized (this) {
      busy--;
      if (fresh) {
        keep(worker);
      }
    }
  }

  /** Kills a worker after a while, unless the result is cancelled first. */
  Future<?> killAfter(Duration grace, Worker worker) {
    return timer.schedule(worker::kill, grace.toMillis(), TimeUnit.MILLISECONDS);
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

  /** The last one stays, so that the next statement need not wait for a start. */
  private synchronized void expire(Worker worker) {
    if (idle.size() > 1 && idle.removeIf(it -> it.worker().equals(worker))) {
      worker.discard();
    }
  }
}
