package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.file.FileFaults;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.zip.ZipException;

/** The refusals that several formats share. */
public final class Refusals {
  /** The most bytes in one record of a text file. */
  public static final int MAX_RECORD = 16 << 20;

  private Refusals() {}

  public static Refusal unreadable(IOException failure) {
    return switch (failure) {
      case NoSuchFileException _ -> request("there is no such file or folder");
      case AccessDeniedException denied -> request("permission is denied for " + denied.getFile());
      case EOFException _ -> new Refusal(null, "it is cut short");
      case ZipException _ -> new Refusal(null, "its gzip data is damaged: " + failure.getMessage());
      default ->
          new Refusal(
              ErrorCode.STORAGE_FAILED, null, "reading it failed: " + FileFaults.reason(failure));
    };
  }

  static Refusal request(String reason) {
    return new Refusal(ErrorCode.INVALID_REQUEST, null, reason);
  }

  static Refusal tooLong(long line, String hint) {
    return new Refusal(
        ErrorCode.LIMIT_EXCEEDED,
        line(line),
        "the record is longer than " + (MAX_RECORD >> 20) + " MiB" + hint);
  }

  /**
   * @param what such as "Line 12"
   */
  static String leftForLater(String what) {
    return what
        + " is unfinished, and is left for a later load. If the file is complete, give --finished.";
  }

  static String line(long number) {
    return "line " + number;
  }
}
