package io.hdstore.adapters.duckdb.sql.runtime;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** Runs an action after a while, unless it is closed first. */
public final class Alarm implements AutoCloseable {
  private final CompletableFuture<Boolean> isLate;
  private final CompletableFuture<Void> settled;

  public Alarm(Duration delay, Runnable action) {
    isLate =
        new CompletableFuture<Boolean>()
            .completeOnTimeout(true, delay.toMillis(), TimeUnit.MILLISECONDS);
    settled =
        isLate.thenAccept(
            late -> {
              if (late) {
                action.run();
              }
            });
  }

  /** Once this returns, the action has either run or never will. */
  @Override
  public void close() {
    isLate.complete(false);
    settled.join();
  }
}
