package io.hdstore.interchange.file;

import io.hdstore.application.fault.Faults;
import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.NoSuchFileException;

/** Words for what went wrong with a file. Java tells the usual causes only by a class's name. */
public final class FileFaults {
  private FileFaults() {}

  public static String reason(IOException cause) {
    return switch (cause) {
      case NoSuchFileException _ -> "there is no such file";
      case AccessDeniedException _ -> "permission denied";
      case FileAlreadyExistsException _ -> "a file has that name";
      default -> Faults.reason(cause, "the system gives no reason");
    };
  }
}
