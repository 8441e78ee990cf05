package io.hdstore.application.store;

import java.time.Duration;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a store is doing, for health checks and metrics.
 *
 * @param bytes the size of its segments
 * @param problems what is wrong now, and ends by itself or by an operator's hand
 * @param upload null for a store without a bucket
 */
public record StoreStatus(
    long bytes, long segments, long freeBytes, Set<Problem> problems, @Nullable Upload upload) {
  /**
   * How far the bucket is behind, and the traffic with it since the start.
   *
   * @param lag the age of the oldest change that the bucket lacks
   * @param cachedBytes the data on the disk that the bucket has too
   */
  public record Upload(
      Duration lag,
      long pendingBytes,
      long cachedBytes,
      long requests,
      long fetchedBytes,
      long uploadedBytes) {}

  public enum Problem {
    DISK_FULL,
    /** A failure has left it unknown whether a commit is durable. A restart settles that. */
    WRITES_REFUSED,
    /** A damaged log or ledger has been set aside, and the datasets that it harmed are refused. */
    DAMAGED_FILE,
    UPLOAD_FAILED,
    /** Another folder has taken the prefix, so this one neither writes nor answers. */
    BUCKET_LOST,
    FLUSH_FAILED,
    MERGE_FAILED,
    RETENTION_FAILED;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }
}
