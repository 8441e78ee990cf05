package io.hdstore.adapters.storage;

import io.hdstore.application.store.StoreStatus;
import io.hdstore.domain.error.HdException;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * Runs flushes, merges and retention on threads of their own, so that a long merge delays no flush.
 */
final class Background implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Background.class.getName());

  /** A command that does one thing is gone before the first poll. */
  private static final int FIRST_POLL = 5;

  private static final int POLLS_PER_RETENTION = 10;

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          3, Thread.ofPlatform().daemon().name("hdstore-storage-", 1).factory());
  private final Set<StoreStatus.Problem> failing = ConcurrentHashMap.newKeySet();
  private final Flusher flusher;
  private final Merger merger;
  private final BooleanSupplier retired;
  private final Runnable flush;
  private final AtomicBoolean flushQueued = new AtomicBoolean();

  /**
   * @param retired whether the folder has lost its bucket, and so must stay as it is
   */
  Background(
      Flusher flusher, Merger merger, Editor editor, Duration poll, BooleanSupplier retired) {
    this.retired = retired;
    this.flusher = flusher;
    this.merger = merger;
    flush = pausingAfterFailure(Job.FLUSH, flusher::poll);
    long millis = poll.toMillis();
    repeat(flush, millis, 1);
    repeat(pausingAfterFailure(Job.MERGE, merger::mergeWhileDue), millis, 1);
    repeat(pausingAfterFailure(Job.RETAIN, editor::expireWhereDue), millis, POLLS_PER_RETENTION);
  }

  private enum Job {
    FLUSH("flush the log", StoreStatus.Problem.FLUSH_FAILED),
    MERGE("merge segments", StoreStatus.Problem.MERGE_FAILED),
    RETAIN("apply a retention", StoreStatus.Problem.RETENTION_FAILED);

    private final String action;
    private final StoreStatus.Problem problem;

    Job(String action, StoreStatus.Problem problem) {
      this.action = action;
      this.problem = problem;
    }
  }

  /** The jobs whose last run failed. */
  Set<StoreStatus.Problem> problems() {
    return failing;
  }

  /** Starts a flush if the log is full, because busy writers fill it many times between polls. */
  void logGrew() {
    if (flusher.isFull() && flushQueued.compareAndSet(false, true)) {
      try {
        threads.execute(
            () -> {
              flush.run();
              flushQueued.set(false);
            });
      } catch (RejectedExecutionException closing) {
        // Closing flushes the log itself.
      }
    }
  }

  /** Ends with the work that is quick, so that a folder used only by short commands stays tidy. */
  @Override
  public void close() {
    merger.hurry();
    threads.shutdown();
    var _ = succeeds(Job.FLUSH, flusher::flushIfWorthwhile);
    var _ = succeeds(Job.MERGE, merger::mergeWhileDue);
    threads.close();
  }

  private void repeat(Runnable work, long pollMillis, int polls) {
    var _ =
        threads.scheduleWithFixedDelay(
            work, FIRST_POLL * pollMillis, polls * pollMillis, TimeUnit.MILLISECONDS);
  }

  private Runnable pausingAfterFailure(Job job, Runnable work) {
    AtomicLong resumeAt = new AtomicLong(System.nanoTime());
    return () -> {
      if (System.nanoTime() - resumeAt.get() >= 0 && !succeeds(job, work)) {
        resumeAt.set(System.nanoTime() + PAUSE_AFTER_FAILURE.toNanos());
      }
    };
  }

  /** A failure here loses nothing: the records stay where they were. */
  private boolean succeeds(Job job, Runnable work) {
    try {
      if (!retired.getAsBoolean()) {
        work.run();
      }
      failing.remove(job.problem);
      return true;
    } catch (HdException e) {
      LOG.log(System.Logger.Level.WARNING, "Could not " + job.action + ". " + e.getMessage());
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(System.Logger.Level.ERROR, "Could not " + job.action, e);
    }
    failing.add(job.problem);
    return false;
  }
}
