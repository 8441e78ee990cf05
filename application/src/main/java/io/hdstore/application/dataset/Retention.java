package io.hdstore.application.dataset;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;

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

  public static Field timeOf(Schema dataset) {
    Field time = dataset.timeField();
    if (time == null) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot set a retention for %s: it has no time index to tell which records are oldest"
              .formatted(dataset.id()));
    }
    return time;
  }

  public boolean isOff() {
    return equals(OFF);
  }
}
