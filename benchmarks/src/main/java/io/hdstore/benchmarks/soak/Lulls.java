package io.hdstore.benchmarks.soak;

import java.time.Duration;
import java.time.Instant;

/**
 * One spell in each of the last three quarters of a run in which no client stalls. An unread result
 * holds tens of megabytes, so only then does the heap show whether something leaks.
 */
record Lulls(Instant began, Duration length) {
  private static final int FIRST_PERCENT = 25;
  private static final int LONG_PERCENT = 5;

  /** This leaves room between two lulls for a stall that outlasts the query time-out. */
  private static final int EVERY_PERCENT = 35;

  /** It is zero during a lull. */
  Duration untilNext(Instant now) {
    long period = millis(EVERY_PERCENT);
    long since =
        Math.floorMod(Duration.between(began, now).toMillis() - millis(FIRST_PERCENT), period);
    return since <= millis(LONG_PERCENT) ? Duration.ZERO : Duration.ofMillis(period - since);
  }

  private long millis(int percent) {
    return length.toMillis() * percent / 100;
  }
}
