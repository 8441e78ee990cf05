package io.hdstore.adapters.dms;

import io.hdstore.domain.error.HdException;
import java.time.Duration;

/** A step that a background thread repeats. A failure is logged when it first appears. */
final class Chore implements AutoCloseable {
  private static final System.Logger LOG = System.getLogger(Chore.class.getName());
  private static final Duration AFTER_FAILURE = Duration.ofMillis(500);

  private final Thread thread;
  private volatile boolean closed;

  Chore(String name, Duration pause, Runnable step) {
    thread = Thread.ofPlatform().name(name).daemon().start(() -> repeat(pause, step));
  }

  private void repeat(Duration pause, Runnable step) {
    String lastFailure = null;
    while (!closed) {
      try {
        step.run();
        lastFailure = null;
      } catch (RuntimeException failure) {
        String message =
            failure instanceof HdException known ? known.getMessage() : failure.toString();
        if (!closed && !message.equals(lastFailure)) {
          LOG.log(System.Logger.Level.WARNING, message);
        }
        lastFailure = message;
      }
      try {
        Thread.sleep(lastFailure == null ? pause : AFTER_FAILURE);
      } catch (InterruptedException _) {
        return;
      }
    }
  }

  /** Lets the step finish, since an interrupt would close any file that it is writing. */
  void finish() {
    closed = true;
    try {
      thread.join();
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public void close() {
    closed = true;
    thread.interrupt();
    finish();
  }
}
