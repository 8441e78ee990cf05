package io.hdstore.adapters.storage;

import java.time.Duration;

/** Since when the folder has had a change that the bucket lacks. Times are Unix milliseconds. */
final class Lag {
  private static final long NONE = Long.MAX_VALUE;

  /** The oldest change that the running upload covers, and the oldest that it may not. */
  private long covered = NONE;

  private long later = NONE;

  synchronized void changedAt(long time) {
    later = Math.min(later, time);
  }

  /** An upload is about to look at the folder. */
  synchronized void begin() {
    covered = Math.min(covered, later);
    later = NONE;
  }

  /** The running upload has found changes of an earlier process, made after this time. */
  synchronized void cover(long time) {
    covered = Math.min(covered, time);
  }

  synchronized void finish() {
    covered = NONE;
  }

  synchronized boolean exists() {
    return Math.min(covered, later) != NONE;
  }

  synchronized Duration at(long now) {
    return Duration.ofMillis(exists() ? Math.max(1, now - Math.min(covered, later)) : 0);
  }
}
