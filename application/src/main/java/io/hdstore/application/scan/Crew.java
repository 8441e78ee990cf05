package io.hdstore.application.scan;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.concurrent.Executor;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Shares numbered tasks between the calling thread and the executor's. The caller always works, and
 * never waits for a helper that has not begun, so a short scan is not stuck behind a long one.
 */
final class Crew {
  /**
   * A task knows its worker, from 0 to the crew's size, so that it can keep state without locks.
   */
  interface Task {
    void run(int worker, int number);
  }

  private final Executor executor;
  private final int size;
  private final QueryLifecycle lifecycle;

  Crew(Executor executor, int size, QueryLifecycle lifecycle) {
    this.executor = executor;
    this.size = size;
    this.lifecycle = lifecycle;
  }

  int size() {
    return size;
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
    Shift shift = new Shift(from, to, wanted, task);
    for (int helper = 1; helper < Math.min(size, to - from); helper++) {
      int worker = helper;
      executor.execute(() -> shift.work(worker));
    }
    shift.work(0);
    return shift.finish();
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

    void work(int worker) {
      for (int number; (number = claim()) >= 0; ) {
        Throwable thrown = null;
        try {
          lifecycle.checkRunning();
          task.run(worker, number);
        } catch (RuntimeException | Error e) {
          thrown = e;
        }
        release(thrown);
      }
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
