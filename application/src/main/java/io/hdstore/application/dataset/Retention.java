package io.hdstore.application.dataset;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;

/**
 * How much of a dataset a node keeps. A limit of 0 is off.
 *
 * @param maxAgeSeconds records whose time is longer ago than this, by the clock, are deleted
 * @param maxBytes the oldest records are deleted while the dataset's files take more than this
 */
public record Retention(long maxAgeSeconds, long maxBytes) {
  public static final Retention OFF = new Retention(0, 0);

  private static final long MAX_AGE_SECONDS = 1000L * 366 * 24 * 3600;

  public Retention {
    if (maxAgeSeconds < 0 || maxAgeSeconds > MAX_AGE_SECONDS || maxBytes < 0) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A retention's age must be 0 to 1,000 years, and its size must not be negative");
    }
  }

  public boolean isOff() {
    return equals(OFF);
  }
}
