package io.hdstore.adapters.storage;

import io.hdstore.domain.error.HdException;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.RejectedExecutionException;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/** Runs flushes and merges on threads of their own, so that a long merge delays no flush. */
final class Background implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Background.class.getName());

  /** A command that does one thing is gone before the first poll. */
  private static final int FIRST_POLL = 5;

  private static final Duration PAUSE_AFTER_FAILURE = Duration.ofSeconds(10);

  private final ScheduledExecutorService threads =
      Executors.newScheduledThreadPool(
          2, Thread.ofPlatform().daemon().name("hdstore-storage-", 1).factory());
  private final Flusher flusher;
  private final Merger merger;
  private final Runnable flush;
  private final AtomicBoolean flushQueued = new AtomicBoolean();

  Background(Flusher flusher, Merger merger, Duration poll) {
    this.flusher = flusher;
    this.merger = merger;
    flush = pausingAfterFailure("flush the log", flusher::poll);
    long millis = poll.toMillis();
    for (Runnable job :
        List.of(flush, pausingAfterFailure("merge segments", merger::mergeWhileDue))) {
      var _ =
          threads.scheduleWithFixedDelay(job, FIRST_POLL * millis, millis, TimeUnit.MILLISECONDS);
    }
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
    var _ = succeeds("flush the log", flusher::flushIfWorthwhile);
    var _ = succeeds("merge segments", merger::mergeWhileDue);
    threads.close();
  }

  private static Runnable pausingAfterFailure(String name, Runnable job) {
    AtomicLong resumeAt = new AtomicLong(System.nanoTime());
    return () -> {
      if (System.nanoTime() - resumeAt.get() >= 0 && !succeeds(name, job)) {
        resumeAt.set(System.nanoTime() + PAUSE_AFTER_FAILURE.toNanos());
      }
    };
  }

  /** A failure here loses nothing: the records stay where they were. */
  private static boolean succeeds(String name, Runnable job) {
    try {
      job.run();
      return true;
    } catch (HdException e) {
      LOG.log(System.Logger.Level.WARNING, "Could not " + name + ". " + e.getMessage());
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.log(System.Logger.Level.ERROR, "Could not " + name, e);
    }
    return false;
  }
}
