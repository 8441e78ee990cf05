package io.hdstore.sdk.query;

import io.hdstore.adapters.duckdb.sql.DuckDbEngine;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.application.sql.SqlSessions;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import java.net.InetAddress;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs a client's statements as the server does. DuckDB is loaded for the first of them. */
final class SqlRunner implements AutoCloseable {
  private final QueryOptions options;
  private final ScheduledExecutorService timer;
  private @Nullable DuckDbEngine engine;

  SqlRunner(QueryOptions options, ScheduledExecutorService timer) {
    this.options = options;
    this.timer = timer;
  }

  Result execute(String statement, List<Parameter> parameters, SqlSource source, Run run) {
    SqlSession session =
        new SqlSessions(
                source,
                engine(),
                settings(run.timeout(), source.pushdown()),
                Clock.systemUTC(),
                timer)
            .openSession(run.connection().identity());
    List<String> statements = session.split(statement);
    if (statements.size() != 1) {
      throw new HdException(
          ErrorCode.INVALID_STATEMENT, "Give one statement, not " + statements.size());
    }
    Supplier<Result> attempt =
        () -> withRows(session.execute(statements.getFirst(), parameters, run.lifecycle().child()));
    try {
      return attempt.get();
    } catch (HdException failure) {
      if (failure.code() != ErrorCode.UNKNOWN_DATASET || !source.refresh()) {
        throw failure;
      }
      return attempt.get();
    }
  }

  /** Text adapts as a string literal does, so it can be an address, a label or a date. */
  static Parameter parameter(@Nullable Object value) {
    return switch (value) {
      case null -> new Parameter(null, null);
      case Byte _, Short _, Integer _, Long _ -> typed(SqlType.Name.BIGINT, value);
      case Float _ -> typed(SqlType.Name.REAL, value);
      case Double _ -> typed(SqlType.Name.DOUBLE, value);
      case Boolean _ -> typed(SqlType.Name.BOOLEAN, value);
      case Instant _ -> typed(SqlType.Name.TIMESTAMPTZ, value);
      case InetAddress address -> typed(SqlType.Name.ADDRESS, address.getHostAddress());
      case byte[] bytes -> typed(SqlType.Name.BYTES, "\\x" + HexFormat.of().formatHex(bytes));
      default -> new Parameter(null, value.toString());
    };
  }

  @Override
  public synchronized void close() {
    if (engine != null) {
      engine.close();
    }
  }

  private static Result withRows(Result result) {
    if (result.columns().isEmpty()) {
      throw new HdException(
          ErrorCode.UNSUPPORTED_STATEMENT,
          result.command() + " would have no effect, as each statement has a session of its own");
    }
    return result;
  }

  private static Parameter typed(SqlType.Name type, Object value) {
    return new Parameter(SqlType.of(type), value.toString());
  }

  private synchronized SqlEngine engine() {
    if (engine == null) {
      engine = new DuckDbEngine(settings(options.timeout(), true), _ -> {});
    }
    return engine;
  }

  private SqlSettings settings(Duration timeout, boolean pushdown) {
    return new SqlSettings(timeout, options.memoryBudget(), pushdown, true, options.spillFolder());
  }
}
