package io.hdstore.bootstrap.command;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.application.load.Refusal;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;

/** The files behind a load's arguments. A pipe is copied to a file, which lasts until closing. */
final class Inputs implements AutoCloseable {
  private final InputStream standardInput;
  private final Stop stop;
  private final List<Path> copies = new ArrayList<>();

  /**
   * @param name what messages call the file
   */
  record Input(Path path, String name, Kind kind) {}

  /** How the command came by a file. */
  enum Kind {
    NAMED,
    LISTED,
    PIPE
  }

  Inputs(InputStream standardInput, Stop stop) {
    this.standardInput = standardInput;
    this.stop = stop;
  }

  List<Input> open(List<String> arguments) throws IOException {
    List<Input> inputs = new ArrayList<>();

    for (String argument : arguments) {
      Path path = Path.of(argument);
      if (argument.isEmpty()) {
        throw new UsageException("A path is empty");
      } else if (argument.equals("-")) {
        inputs.add(new Input(copy(() -> standardInput), "standard input", Kind.PIPE));
      } else if (Files.exists(path) && !Files.isRegularFile(path) && !Files.isDirectory(path)) {
        inputs.add(new Input(copy(() -> Files.newInputStream(path)), argument, Kind.PIPE));
      } else {
        Kind kind = Files.isDirectory(path) ? Kind.LISTED : Kind.NAMED;
        filesIn(path).forEach(file -> inputs.add(new Input(file, file.toString(), kind)));
      }
    }
    return inputs;
  }

  @Override
  public void close() throws IOException {
    for (Path copy : copies) {
      Files.deleteIfExists(copy);
    }
  }

  private static List<Path> filesIn(Path path) {
    try {
      return new LocalFileReader().filesIn(path);
    } catch (Refusal refusal) {
      throw refusal.naming(path.toString());
    }
  }

  private Path copy(Callable<InputStream> pipe) throws IOException {
    Path copy = Files.createTempFile("hdstore-input-", "");
    copies.add(copy);
    return stop.unlessRequested(
        () -> {
          try (InputStream in = pipe.call();
              OutputStream out = Files.newOutputStream(copy, StandardOpenOption.WRITE)) {
            in.transferTo(out);
            return copy;
          } catch (Exception e) {
            throw new HdException(
                ErrorCode.STORAGE_FAILED,
                "Cannot copy a pipe to " + copy + ": " + e.getMessage(),
                e);
          }
        });
  }
}
