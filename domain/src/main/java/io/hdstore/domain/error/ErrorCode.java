package io.hdstore.domain.error;

import java.util.Locale;

/** What went wrong, with its SQLSTATE and HTTP status. */
public enum ErrorCode {
  UNSUPPORTED_STATEMENT("0A000", 400),
  UNKNOWN_DATASET("42P01", 404),
  INVALID_STATEMENT("42601", 400),
  /** The statement was understood, and failed on a value: an overflow or a cast, for example. */
  EVALUATION_FAILED("22000", 400),
  INVALID_SCHEMA("42P16", 400),
  INVALID_RECORD("22P02", 400),
  INVALID_REQUEST("08P01", 400),
  DATASET_EXISTS("42P07", 409),
  /** A source is not at the position from which a write would move it. */
  POSITION_CONFLICT("40001", 409),
  /** A file no longer begins with the records that were loaded from it. */
  FILE_CHANGED("55000", 409),
  UNAUTHENTICATED("28P01", 401),
  FORBIDDEN("42501", 403),
  LIMIT_EXCEEDED("54000", 413),
  OUT_OF_MEMORY("53200", 507),
  QUERY_TIMEOUT("57014", 504),
  QUERY_CANCELLED("57014", 499),
  UPSTREAM_UNAVAILABLE("08006", 502),
  SNAPSHOT_LOST("72000", 410),
  FOLDER_IN_USE("55006", 409),
  STORAGE_FAILED("58030", 500),
  DISK_FULL("53100", 507),
  DAMAGED_FILE("XX001", 500),
  INTERNAL_ERROR("XX000", 500);

  private final String sqlState;
  private final int httpStatus;

  ErrorCode(String sqlState, int httpStatus) {
    this.sqlState = sqlState;
    this.httpStatus = httpStatus;
  }

  public String sqlState() {
    return sqlState;
  }

  public int httpStatus() {
    return httpStatus;
  }

  /** The name in an HTTP error body, such as {@code unknown_dataset}. */
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }
}
