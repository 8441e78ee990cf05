package io.hdstore.bootstrap.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.dispatch.Replies;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.management.ManagementFactory;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** A member that this process started, and that ends when this process does. */
public final class ChildProcess implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  private final String name;
  private final Process process;
  private final List<String> output = new CopyOnWriteArrayList<>();
  private final CompletableFuture<Boolean> ready = new CompletableFuture<>();

  /**
   * @param listener hears what the member says after it is ready
   */
  ChildProcess(
      String name,
      Path folder,
      Map<String, String> settings,
      List<String> arguments,
      Consumer<String> listener)
      throws IOException {
    this.name = name;
    List<String> command = new ArrayList<>();
    command.add(Path.of(System.getProperty("java.home"), "bin", "java").toString());
    ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
        .filter(flag -> !flag.matches("-agent.*|-javaagent.*|-Dhdstore\\..*"))
        .forEach(command::add);
    // A process that is killed leaves its copies of native libraries behind.
    command.add("-Djava.io.tmpdir=" + folder);
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    command.addAll(List.of("io.hdstore.bootstrap.Dependant", folder.toString()));
    command.addAll(arguments);
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    builder
        .environment()
        .keySet()
        .removeIf(key -> key.matches("HD_.*|FERMIHDI_.*|.*JAVA_.*OPTIONS"));
    builder.environment().putAll(settings);
    process = builder.start();
    Thread.ofPlatform().daemon().name(name + "-output").start(() -> read(listener));
  }

  public String name() {
    return name;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  public ChildProcess awaitReady(QueryLifecycle lifecycle) {
    var outcome = ready.copy().completeOnTimeout(false, PATIENCE.toSeconds(), TimeUnit.SECONDS);
    if (!Replies.await(outcome, lifecycle)) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE, name + " did not start:\n" + String.join("\n", output));
    }
    return this;
  }

  /** The address that it printed, as it started, under this title. */
  public URI url(String title) {
    return output.stream()
        .filter(line -> line.startsWith(title + " "))
        .map(line -> URI.create(line.substring(title.length()).strip()))
        .findFirst()
        .orElseThrow();
  }

  /** Ends it at once, and leaves its folder as it is. */
  @Override
  public void close() {
    handle().destroyForcibly();
    process.onExit().join();
  }

  private void read(Consumer<String> listener) {
    try (Stream<String> lines = process.inputReader(UTF_8).lines()) {
      lines.forEach(
          line -> {
            if (ready.isDone()) {
              listener.accept(name + ": " + line);
            } else {
              output.add(line);
            }
            if (line.startsWith("Ready")) {
              ready.complete(true);
            }
          });
    } catch (UncheckedIOException ended) {
      // Its end has closed the pipe.
    } finally {
      ready.complete(false);
    }
  }
}
