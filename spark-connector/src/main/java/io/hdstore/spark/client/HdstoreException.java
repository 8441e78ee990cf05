package io.hdstore.spark.client;

import org.jspecify.annotations.Nullable;

/** A failure, with one of the HTTP API's error codes. */
public final class HdstoreException extends RuntimeException {
  private static final long serialVersionUID = 1;

  private final String code;

  public HdstoreException(String code, String message) {
    this(code, message, null);
  }

  HdstoreException(String code, String message, @Nullable Throwable cause) {
    super("[" + code + "] " + message, cause);
    this.code = code;
  }

  public String code() {
    return code;
  }
}
