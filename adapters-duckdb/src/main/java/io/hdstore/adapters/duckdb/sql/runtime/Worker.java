package io.hdstore.adapters.duckdb.sql.runtime;

import com.fasterxml.jackson.annotation.JsonValue;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.File;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.JsonNode;

/**
 * A process that runs one statement at a time, as the service sees it. DuckDB neither counts the
 * values that functions build nor stops inside one, and only a process can be measured and ended
 * whatever it is doing.
 */
final class Worker {
  /** With this status a worker ends itself, and so does a JVM whose heap is full. */
  static final int OUT_OF_MEMORY = 3;

  /** The kernel ends a process with signal 9 when the machine has no memory left. */
  private static final int KILLED = 128 + 9;

  /** What the JVM and DuckDB may take to do any work, and keep between statements. */
  private static final long SLACK_BYTES = 96 << 20;

  private final String name = "sql-" + UUID.randomUUID();
  private final Process process;
  private final Pipe pipe;
  private final long bytesAtStart;
  private volatile boolean killed;
  private @Nullable Path spillDirectory;

  /** Returns when the process is ready. */
  Worker() throws IOException {
    ProcessBuilder builder =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "--enable-native-access=ALL-UNNAMED",
                "-XX:+UseSerialGC",
                "-Xms16m",
                "-Xmx" + (Runtime.getRuntime().maxMemory() >> 20) + "m",
                "-XX:+ExitOnOutOfMemoryError",
                // A killed process removes no files, and its output is the pipe.
                "-XX:-UsePerfData",
                "-XX:+SuppressFatalErrorMessage",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-D" + NativeLibrary.FILE_PROPERTY + "=" + NativeLibrary.file(),
                "-cp",
                classPath(),
                WorkerMain.class.getName())
            .redirectError(ProcessBuilder.Redirect.INHERIT);
    // It needs neither the service's secrets nor the agents and options of its JVM.
    builder.environment().keySet().removeIf(key -> !key.matches("LANG|LC_.*|LD_LIBRARY_PATH"));
    process = builder.start();
    pipe = new Pipe(process.getInputStream(), process.getOutputStream());
    try {
      pipe.receive().as(Message.Done.class);
    } catch (IOException | RuntimeException failure) {
      discard();
      throw failure;
    }
    bytesAtStart = ProcessMemory.of(process.pid());
  }

  /** What a worker may grow by: the budget for what DuckDB counts, and again for the rest. */
  static long allowance(long budget) {
    return 2 * budget + SLACK_BYTES;
  }

  /** Gives an order and returns its reply. Meanwhile this thread answers the worker's questions. */
  Message order(Message order, Function<Message, @Nullable Message> answers) {
    try {
      pipe.send(order);
      while (true) {
        Message said = pipe.receive();
        Message answer = answers.apply(said);
        if (answer == null) {
          return said;
        }
        pipe.send(answer);
      }
    } catch (IOException ended) {
      throw whyItEnded(ended);
    } catch (RuntimeException | Error halfSaid) {
      kill();
      throw halfSaid;
    }
  }

  /** Where it may spill below this directory. That is removed with the worker. */
  Path spillIn(Path tempDirectory) {
    spillDirectory = tempDirectory.resolve(name);
    return spillDirectory;
  }

  long grownBytes() {
    return Math.max(0, ProcessMemory.of(process.pid()) - bytesAtStart);
  }

  boolean isAlive() {
    return !killed && process.isAlive();
  }

  /** Whether it is as it was at its start but for so many bytes, and can serve again. */
  boolean isFresh(long spareBytes) {
    return isAlive()
        && grownBytes() < SLACK_BYTES + spareBytes
        && (spillDirectory == null || !Files.exists(spillDirectory));
  }

  /** Any thread may call this, and it does not wait. */
  void kill() {
    killed = true;
    process.toHandle().destroyForcibly();
  }

  /** Ends the process, and removes what it spilled. */
  void discard() {
    kill();
    process.onExit().join().destroy();
    if (spillDirectory != null) {
      File[] files = spillDirectory.toFile().listFiles();
      Stream.of(files == null ? new File[0] : files).forEach(File::delete);
      spillDirectory.toFile().delete();
    }
  }

  private HdException whyItEnded(IOException cause) {
    // A process that has closed its pipe has its status already, and the signal does not change it.
    kill();
    int status = process.onExit().join().exitValue();
    return status == OUT_OF_MEMORY || status == KILLED
        ? Failures.overBudget()
        : new HdException(
            ErrorCode.INTERNAL_ERROR, "DuckDB failed, with the exit status " + status, cause);
  }

  /** The libraries that a worker uses, which need not be on this JVM's own class path. */
  private static String classPath() {
    return Stream.of(
            Worker.class,
            Rows.class,
            ResultColumn.class,
            JsonNode.class,
            JsonParser.class,
            JsonValue.class)
        .map(type -> type.getProtectionDomain().getCodeSource().getLocation().toString())
        .map(location -> Path.of(URI.create(location)).toString())
        .collect(Collectors.joining(File.pathSeparator));
  }
}
