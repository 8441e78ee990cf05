package io.hdstore.application.store;

import java.util.Locale;
import java.util.Set;

/**
 * How a store is doing, for health checks and metrics.
 *
 * @param bytes the size of its segments
 * @param problems what is wrong now, and ends by itself or by an operator's hand
 */
public record StoreStatus(long bytes, long segments, long freeBytes, Set<Problem> problems) {
  public enum Problem {
    DISK_FULL,
    /** A failure has left it unknown whether a commit is durable. A restart settles that. */
    WRITES_REFUSED,
    FLUSH_FAILED,
    MERGE_FAILED,
    RETENTION_FAILED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
