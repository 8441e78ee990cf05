package io.hdstore.application.sql;

import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One connection's settings and statements, used by one thread at a time. Several results may be
 * open at once. Failures are {@link HdException}s.
 */
public interface SqlSession extends AutoCloseable {
  /** The statements of a script, without those that are empty or only comments. */
  List<String> split(String script);

  /**
   * The columns that the statement would give, without reading data.
   *
   * @param parameterTypes the type that the client declares for each {@code $n}, or null for one it
   *     leaves open; the list may be too short
   */
  Description describe(String statement, List<@Nullable SqlType> parameterTypes);

  /**
   * Runs one statement: a query, {@code EXPLAIN}, or a session command such as {@code SET}, {@code
   * SHOW} or {@code BEGIN}.
   *
   * @param lifecycle a new one, which the door cancels from any thread when its caller goes; the
   *     session ends it in every other case, the time-out too
   */
  Result execute(String statement, List<Parameter> parameters, QueryLifecycle lifecycle);

  /** Lets the guard shape the scans of every later statement. */
  void guard(ScanGuard guard);

  /** Tells it from the other sessions of its service, as {@code pg_backend_pid()} does. */
  int number();

  /** The zone in which this session shows times. */
  ZoneId timeZone();

  @Override
  void close();

  /**
   * @param columns empty for a command that gives no rows
   */
  record Description(List<SqlType> parameters, List<ResultColumn> columns) {}

  /**
   * @param type null when the client left it open, which makes the text an untyped literal
   * @param text the value as PostgreSQL writes it, or null for SQL's null
   */
  record Parameter(@Nullable SqlType type, @Nullable String text) {}
}
