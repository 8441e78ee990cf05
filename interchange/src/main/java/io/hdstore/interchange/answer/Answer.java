package io.hdstore.interchange.answer;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.arrow.ArrowResults;
import io.hdstore.interchange.text.CsvResults;
import io.hdstore.interchange.text.JsonResults;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** The result of a script that ran in a session of its own. */
public final class Answer implements AutoCloseable {
  private final SqlSession session;
  private final Result result;
  private final List<String> notices;

  private Answer(SqlSession session, Result result, List<String> notices) {
    this.session = session;
    this.result = result;
    this.notices = notices;
  }

  /** Runs one statement, after any session commands such as {@code SET} that come before it. */
  public static Answer to(
      String script, SqlService sql, Identity identity, QueryLifecycle lifecycle) {
    SqlSession session = sql.openSession(identity);
    try {
      List<String> statements = session.split(script);
      if (statements.isEmpty()) {
        throw new HdException(ErrorCode.INVALID_STATEMENT, "The statement is empty");
      }
      List<String> notices = new ArrayList<>();
      for (String command : statements.subList(0, statements.size() - 1)) {
        lifecycle.checkRunning();
        notices.addAll(runCommand(session, command));
      }
      Result result = session.execute(statements.getLast(), List.of(), lifecycle);
      notices.addAll(result.notices());
      return new Answer(session, result, notices);
    } catch (RuntimeException | Error e) {
      session.close();
      throw e;
    }
  }

  public List<String> notices() {
    return notices;
  }

  /** Writes the rows. A failure after some output spoils that output, and is thrown on. */
  public void write(AnswerFormat format, OutputStream out) throws IOException {
    ZoneId zone = session.timeZone();
    switch (format) {
      case JSON -> JsonResults.write(result, zone, out);
      case CSV -> CsvResults.write(result, zone, out);
      case ARROW -> ArrowResults.write(result, zone, out);
      case TABLE -> TableResults.write(result, zone, out);
    }
  }

  @Override
  public void close() {
    try (session) {
      result.close();
    }
  }

  private static List<String> runCommand(SqlSession session, String command) {
    if (!session.describe(command, List.of()).columns().isEmpty()) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT,
          "Only the last statement may give rows. Send each query by itself");
    }
    try (Result result = session.execute(command, List.of(), new QueryLifecycle())) {
      return result.notices();
    }
  }
}
