package io.hdstore.adapters.flight;

import java.time.Duration;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** How long the server waits for a client's next step. */
record Silence(ScheduledExecutorService timer, Duration limit) {
  /** Runs the action at the limit, unless it is cancelled first. */
  Future<?> then(Runnable action) {
    return timer.schedule(action, limit.toMillis(), TimeUnit.MILLISECONDS);
  }
}
