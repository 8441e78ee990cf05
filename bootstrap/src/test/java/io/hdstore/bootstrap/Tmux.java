package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The console in a real terminal, on a tmux server of its own. */
final class Tmux implements AutoCloseable {
  private final Path scratch;

  Tmux(Path scratch, String... arguments) throws Exception {
    this.scratch = scratch;
    Clients.need(new ProcessBuilder("sh", "-c", "command -v tmux").start().waitFor() == 0, "tmux");
    Path options = scratch.resolve("java-options");
    // The class path is longer than a command that tmux takes.
    List<String> java =
        Program.java(scratch, System.getProperty("java.class.path"), Main.class.getName());
    Files.write(options, java.stream().skip(1).map(word -> '"' + word + '"').toList());
    List<String> words = new ArrayList<>(List.of("new-session", "-d", "-x", "80", "-y", "50"));
    words.addAll(List.of("sh", "-c", "trap : INT; \"$@\"; echo \"status $?\"; exec cat", "sh"));
    words.addAll(List.of(java.getFirst(), "-Dhdstore.keyboard=true", "@" + options));
    words.addAll(List.of(arguments));
    tmux(words.toArray(String[]::new));
    awaitPrompt();
  }

  /** Types on a cleared screen, presses Enter, and returns the screen at the next prompt. */
  String enter(String text) throws Exception {
    begin(text);
    press("Enter");
    return awaitPrompt();
  }

  /** Clears the screen, and types. */
  void begin(String text) throws Exception {
    press("C-l");
    awaitScreen("hdstore>");
    type(text);
    awaitScreen("hdstore> .+");
  }

  void type(String text) throws Exception {
    // To tmux, an argument that ends in a semicolon ends the command.
    tmux("send-keys", "-l", "--", text.replaceFirst(";$", "\\\\;"));
  }

  void press(String... keys) throws Exception {
    tmux(Stream.concat(Stream.of("send-keys"), Stream.of(keys)).toArray(String[]::new));
  }

  String awaitPrompt() throws Exception {
    return awaitScreen(".*\nhdstore>");
  }

  /** Waits until the whole screen matches. */
  String awaitScreen(String pattern) throws Exception {
    await()
        .atMost(Duration.ofMinutes(1))
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(30))
        .untilAsserted(() -> assertThat(screen()).matches("(?s)" + pattern));
    return screen();
  }

  String tmux(String... words) throws Exception {
    var builder = new ProcessBuilder("tmux", "-u", "-f", "/dev/null", "-S", scratch + "/tmux");
    builder.command().addAll(List.of(words));
    builder.environment().keySet().removeIf(name -> name.matches("HD_.*|TMUX.*|.*JAVA.*_OPT.*"));
    builder.environment().put("LC_ALL", "C.UTF-8");
    builder.environment().put("XDG_STATE_HOME", scratch.resolve("state").toString());
    Process process = builder.directory(scratch.toFile()).redirectErrorStream(true).start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    assertThat(process.waitFor()).as(output).isZero();
    return output;
  }

  @Override
  public void close() throws Exception {
    tmux("kill-server");
  }

  private String screen() throws Exception {
    return tmux("capture-pane", "-p").stripTrailing();
  }
}
