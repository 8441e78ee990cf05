package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Door;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** hdstore as a process of its own, with its output in files. */
final class Program implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Process process;
  private final Path out;
  private final Path err;

  /**
   * @param scratch the working directory, which also takes the output
   */
  Program(List<String> launcher, Path scratch, Map<String, String> variables, Object... words)
      throws IOException {
    out = Files.createTempFile(scratch, "out", ".txt");
    err = Files.createTempFile(scratch, "err", ".txt");
    var builder = new ProcessBuilder(new ArrayList<>(launcher));
    Arrays.stream(words).map(Object::toString).forEach(builder.command()::add);
    builder.environment().keySet().removeIf(name -> name.matches("HD_.*|.*JAVA.*_OPT.*"));
    builder.environment().putAll(variables);
    builder.directory(scratch.toFile()).redirectOutput(out.toFile()).redirectError(err.toFile());
    process = builder.start();
  }

  /** Starts the classes under test, with {@code scratch} as the temporary folder too. */
  static Program start(Path scratch, Map<String, String> variables, Object... words)
      throws IOException {
    return new Program(
        java(scratch, System.getProperty("java.class.path"), Main.class.getName()),
        scratch,
        variables,
        words);
  }

  /** The command that runs a class or a source file. */
  static List<String> java(Path scratch, String classPath, String main) {
    return List.of(
        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
        "--add-opens=java.base/java.nio=ALL-UNNAMED",
        "--sun-misc-unsafe-memory-access=allow",
        "--enable-native-access=ALL-UNNAMED",
        "-XX:TieredStopAtLevel=1",
        "-Xmx512m",
        "-Djava.io.tmpdir=" + scratch,
        "-cp",
        classPath,
        main);
  }

  static Program serve(Path scratch, Path data, String... namesAndValues) throws IOException {
    return start(scratch, Fixtures.freePorts(namesAndValues), "serve", "--data", data).ready();
  }

  Program ready() throws IOException {
    awaitOutput(() -> out().contains("\nReady"));
    return this;
  }

  void awaitOutput(Callable<Boolean> condition) throws IOException {
    await().atMost(PATIENCE).until(() -> condition.call() || !process.isAlive());
    assertThat(process.isAlive()).as(err()).isTrue();
  }

  /** The address that the start-up output gives for a door. */
  URI url(Door door) throws IOException {
    Matcher line = Pattern.compile("(?m)^" + door.title() + " +(\\S+)$").matcher(out());
    assertThat(line.find()).as(out()).isTrue();
    return URI.create(line.group(1));
  }

  Stream<ProcessHandle> children() {
    return process.children();
  }

  String out() throws IOException {
    return Files.readString(out);
  }

  String err() throws IOException {
    return Files.readString(err);
  }

  Outcome finish() throws Exception {
    assertThat(process.waitFor(PATIENCE)).isTrue();
    return new Outcome(process.exitValue(), out(), err());
  }

  /** Sends SIGTERM. */
  Outcome stop() throws Exception {
    process.destroy();
    return finish();
  }

  /** Sends SIGKILL. */
  @Override
  public void close() {
    process.destroyForcibly().onExit().join();
  }
}
