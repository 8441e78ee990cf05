package io.hdstore.bootstrap;

import io.hdstore.application.fault.Faults;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** A temporary file for a command's stack traces, made when the first one comes. */
final class FaultFile {
  private @Nullable Path file;

  /** Returns where the trace is. */
  synchronized String keep(Throwable fault) {
    try {
      if (file == null) {
        file = Files.createTempFile("hdstore-fault-", ".log");
      }
      try (var out = new PrintWriter(Files.newBufferedWriter(file, StandardOpenOption.APPEND))) {
        fault.printStackTrace(out);
      }
      return file.toString();
    } catch (IOException _) {
      return Faults.log(fault);
    }
  }
}
