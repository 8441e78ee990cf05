package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.bootstrap.command.Stop;
import io.hdstore.bootstrap.command.Streams;
import io.hdstore.bootstrap.settings.Settings;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Map;

/** How a command ended. */
record Outcome(int status, String out, String err) {
  /** Runs a command in this process, which is much quicker than starting one. */
  static Outcome of(Object... words) {
    return with(Map.of(), "", words);
  }

  static Outcome with(Map<String, String> variables, String input, Object... words) {
    return with(variables, new ByteArrayInputStream(input.getBytes(UTF_8)), words);
  }

  static Outcome with(Map<String, String> variables, InputStream input, Object... words) {
    var out = new ByteArrayOutputStream();
    var err = new ByteArrayOutputStream();
    var streams = new Streams(input, out, new PrintStream(err, true, UTF_8));
    int status =
        new Wiring()
            .runner(Settings.of(variables), streams, new Stop())
            .run(Arrays.stream(words).map(Object::toString).toList());
    return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
  }
}
