package io.hdstore.bootstrap.command;

import io.hdstore.interchange.answer.AnswerFormat;
import java.io.IOException;
import java.util.List;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore sql}. */
final class SqlCommand extends HdCommand {
  private static final List<AnswerFormat> FORMATS =
      List.of(AnswerFormat.TABLE, AnswerFormat.CSV, AnswerFormat.JSON);
  static final CommandOption FORMAT = option("format", Invocation.names(FORMATS) + " (table)");

  SqlCommand(Environment environment) {
    super(
        environment,
        "sql",
        "STATEMENT",
        "Runs a statement, or with \"-\" the one on standard input",
        "hdstore sql \"SELECT ip_src, sum(bytes) FROM ipflow GROUP BY 1 ORDER BY 2 DESC LIMIT 5\"",
        FORMAT,
        Targets.DATA,
        Targets.URL);
  }

  static AnswerFormat format(Invocation invocation) {
    return invocation.choice(FORMAT, FORMATS).orElse(AnswerFormat.TABLE);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    if (invocation.arguments().size() != 1) {
      throw new UsageException("sql needs one statement, in quotes");
    }
    AnswerFormat format = format(invocation);
    String argument = invocation.arguments().getFirst();
    String script =
        argument.equals("-")
            ? stop.unlessRequested(() -> Documents.read(streams.in(), "standard input"))
            : argument;
    targets.runSql(invocation, target -> target.query(script, format, streams));
  }
}
