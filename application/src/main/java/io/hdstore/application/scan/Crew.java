package io.hdstore.application.scan;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.concurrent.Executor;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares numbered tasks between the calling thread and the executor's. The caller works too, and
 * never waits for a helper that has not begun.
 */
final class Crew {
  /**
   * A task knows its worker, from 0 to the crew's size, so that it can keep state without locks.
   */
  interface Task {
    void run(int worker, int number);
  }

  private static final long ENDING_CHECK_MILLIS = 20;

  private final Executor executor;
  private final int size;
  private final QueryLifecycle lifecycle;
  private final TimeShare cores;
  private final TimeShare.Account account;
  private final LongSupplier nanoClock;
  private final HeapShare.Claim room;
  private volatile boolean grown;
  private volatile boolean hasRoom;

  Crew(
      Executor executor,
      int size,
      TimeShare cores,
      HeapShare.Claim room,
      LongSupplier nanoClock,
      QueryContext context) {
    this.room = room;
    this.executor = executor;
    this.size = size;
    this.lifecycle = context.lifecycle();
    this.cores = cores;
    this.account = new TimeShare.Account(context.weight());
    this.nanoClock = nanoClock;
  }

  int size() {
    return size;
  }

  /** Says that the scan holds more than a search does. Later tasks then wait for its room. */
  void needRoom() {
    grown = true;
  }

  void run(int from, int to, Task task) {
    run(from, to, () -> true, task);
  }

  /**
   * Starts tasks in order for as long as more are wanted, and waits for them.
   *
   * @return the first task that was not started
   */
  int run(int from, int to, BooleanSupplier wanted, Task task) {
    int next = from;
    do {
      if (lacksRoom()) {
        room.grow();
        hasRoom = true;
      }
      next = shift(next, to, () -> !lacksRoom() && wanted.getAsBoolean(), task);
    } while (next < to && lacksRoom());
    return next;
  }

  private boolean lacksRoom() {
    return grown && !hasRoom;
  }

  private int shift(int from, int to, BooleanSupplier wanted, Task task) {
    Shift shift = new Shift(from, to, wanted, task);
    for (int helper = 1; helper < Math.min(size, to - from); helper++) {
      executor.execute(new Helper(shift, helper)::begin);
    }
    Semaphore called = new Semaphore(0);
    Runnable call = called::release;
    boolean hasCore = cores.enter(account, call) || await(called, call);
    while (hasCore && !shift.work(0, call)) {
      hasCore = await(called, call);
    }
    int next = shift.finish();
    if (!hasCore) {
      lifecycle.checkRunning();
    }
    return next;
  }

  /** Waits for a core, and returns false if the query ends first. */
  private boolean await(Semaphore called, Runnable call) {
    try {
      while (!called.tryAcquire(ENDING_CHECK_MILLIS, TimeUnit.MILLISECONDS)) {
        if (lifecycle.state() != QueryLifecycle.State.RUNNING && cores.withdraw(call)) {
          return false;
        }
      }
    } catch (InterruptedException e) {
      called.acquireUninterruptibly();
      Thread.currentThread().interrupt();
    }
    return true;
  }

  /** A worker on the executor, whose thread is free for others while it waits for a core. */
  private final class Helper implements Runnable {
    private final Shift shift;
    private final int worker;

    Helper(Shift shift, int worker) {
      this.shift = shift;
      this.worker = worker;
    }

    void begin() {
      if (cores.enter(account, this)) {
        shift.work(worker, this);
      }
    }

    /** Its turn has come. */
    @Override
    public void run() {
      try {
        executor.execute(() -> shift.work(worker, this));
      } catch (RejectedExecutionException stopping) {
        cores.leave(account, 0);
      }
    }
  }

  private final class Shift {
    private final int end;
    private final BooleanSupplier wanted;
    private final Task task;
    private int next;
    private volatile int busy;
    private boolean closed;
    private @Nullable Throwable failure;

    Shift(int from, int to, BooleanSupplier wanted, Task task) {
      this.next = from;
      this.end = to;
      this.wanted = wanted;
      this.task = task;
    }

    /** Works on a core until no task is left, or returns false when it must wait for the call. */
    boolean work(int worker, Runnable call) {
      long since = nanoClock.getAsLong();
      for (int number; (number = claim()) >= 0; ) {
        Throwable thrown = null;
        try {
          lifecycle.checkRunning();
          task.run(worker, number);
        } catch (RuntimeException | Error e) {
          thrown = e;
        }
        release(thrown);
        long now = nanoClock.getAsLong();
        if (now - since >= TimeShare.TURN_NANOS) {
          if (!cores.carryOn(account, now - since, call)) {
            return false;
          }
          since = now;
        }
      }
      cores.leave(account, nanoClock.getAsLong() - since);
      return true;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // It changes only under the lock.
    private synchronized int claim() {
      closed |= next == end || failure != null || !wanted.getAsBoolean();
      if (closed) {
        return -1;
      }
      busy++;
      return next++;
    }

    @SuppressWarnings("NonAtomicVolatileUpdate")
    private synchronized void release(@Nullable Throwable thrown) {
      failure = failure == null ? thrown : failure;
      if (--busy == 0 && closed) {
        notifyAll();
      }
    }

    int finish() {
      close();
      // A helper's last task is usually shorter than going to sleep and being woken.
      for (int spin = 0; spin < 2000 && busy > 0; spin++) {
        Thread.onSpinWait();
      }
      awaitHelpers();
      return switch (failure) {
        case null -> next;
        case OutOfMemoryError error ->
            throw new HdException(
                ErrorCode.OUT_OF_MEMORY,
                "The query ran out of memory. Narrow it, or give the JVM more heap",
                error);
        case Error error -> throw error;
        default -> throw (RuntimeException) failure;
      };
    }

    private synchronized void close() {
      closed = true;
    }

    /** Waits even when interrupted, because a helper may still be reading the snapshot. */
    private synchronized void awaitHelpers() {
      boolean interrupted = false;
      while (busy > 0) {
        try {
          wait();
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
