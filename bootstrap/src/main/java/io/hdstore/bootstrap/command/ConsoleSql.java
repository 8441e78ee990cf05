package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.FirstRows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.answer.AnswerFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Runs a console's statements and shows their answers. No session outlives a statement, so the
 * session commands that succeeded are sent again before each.
 */
final class ConsoleSql {
  /** The commands that change how answers are shown, and what they take. */
  static final Map<String, List<String>> COMMANDS =
      Map.of(
          "layout", List.of("table", "records"),
          "timing", List.of("on", "off"),
          "rows", List.of("100", "1000"));

  private static final int MAX_SESSION_COMMANDS = 1000;
  private static final Pattern SESSION_COMMAND =
      Pattern.compile(
          "(?i)(set|reset|discard|begin|start|commit|end|rollback|abort|savepoint|release)\\b");
  private static final Pattern NEW_SESSION = Pattern.compile("(?i)discard\\s+all");

  private final AnswerFormat scriptFormat;
  private final List<String> sessionCommands = new ArrayList<>();
  private boolean asRecords;
  private @Nullable Boolean timed;
  private int rows = 100;

  ConsoleSql(AnswerFormat scriptFormat) {
    this.scriptFormat = scriptFormat;
  }

  void adjust(String name, List<String> arguments) {
    String value = String.join(" ", arguments);
    List<String> choices = COMMANDS.getOrDefault(name, List.of());
    if (name.equals("rows")) {
      if (!value.matches("[1-9][0-9]{0,3}|10000")) {
        throw new UsageException("rows takes a number from 1 to 10000");
      }
      rows = Integer.parseInt(value);
    } else if (!choices.contains(value)) {
      throw new UsageException(name + " takes " + String.join(" or ", choices));
    } else if (name.equals("layout")) {
      asRecords = value.equals("records");
    } else {
      timed = value.equals("on");
    }
  }

  void run(String statement, Target target, Streams streams) throws IOException {
    if (NEW_SESSION.matcher(statement).matches()) {
      sessionCommands.clear();
    }
    String script = String.join(";", sessionCommands) + ";" + statement;
    if (SESSION_COMMAND.matcher(statement).lookingAt()) {
      if (sessionCommands.size() == MAX_SESSION_COMMANDS) {
        throw new HdException(
            ErrorCode.LIMIT_EXCEEDED,
            "The console keeps " + MAX_SESSION_COMMANDS + " session commands. Send DISCARD ALL");
      }
      // The word that acknowledges it is no part of a script's results.
      target.query(script, AnswerFormat.TABLE, streams.writingTo(streams.err()));
      sessionCommands.add(statement);
    } else if (streams.screen() == null) {
      long start = System.nanoTime();
      target.query(script, scriptFormat, streams);
      if (Boolean.TRUE.equals(timed)) {
        streams.tell("Time: " + since(start));
      }
    } else {
      show(script, target, streams);
    }
  }

  private void show(String script, Target target, Streams streams) throws IOException {
    long start = System.nanoTime();
    FirstRows answer =
        FirstRows.read(
            out -> target.query(script, AnswerFormat.JSON, streams.writingTo(out)), rows);
    String time = Boolean.FALSE.equals(timed) ? "" : ", " + since(start);
    int width = streams.width();
    streams.result(asRecords ? answer.grid().records(width) : answer.grid().table(width));
    streams.result("(" + answer.summary() + time + ")");
    if (answer.isCut()) {
      streams.notice("\"rows N\" shows more, and hdstore sql gives all");
    }
  }

  private static String since(long start) {
    double millis = (System.nanoTime() - start) / 1e6;
    return millis < 1000
        ? String.format(Locale.ROOT, "%.0f ms", millis)
        : String.format(Locale.ROOT, "%.2f s", millis / 1000);
  }
}
