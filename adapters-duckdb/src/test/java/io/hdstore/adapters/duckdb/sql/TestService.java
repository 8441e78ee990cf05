package io.hdstore.adapters.duckdb.sql;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSessions;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.Clock;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.stream.Stream;
import org.junit.jupiter.api.Assertions;

/** A SQL service over the test datasets, whose clock stands at their end. */
final class TestService implements AutoCloseable {
  static final Instant NOW = Instant.parse("2026-03-29T10:00:00Z");

  final MemoryProxy proxy = new MemoryProxy();

  private final ScheduledExecutorService timer = new ScheduledThreadPoolExecutor(1);
  private final DuckDbEngine engine;
  private final SqlService service;

  TestService() {
    this(SqlSettings.defaults(null));
  }

  TestService(SqlSettings settings) {
    engine = new DuckDbEngine(settings, Runnable::run);
    service =
        new SqlSessions(
            proxy, proxy.results, engine, settings, Clock.fixed(NOW, ZoneOffset.UTC), timer);
  }

  static Answer run(SqlSession session, String sql, SqlSession.Parameter... parameters) {
    return Answer.of(session.execute(sql, List.of(parameters), new QueryLifecycle()));
  }

  /** A new session that has run the commands. */
  SqlSession session(String... commands) {
    return session(Identity.LOCAL, commands);
  }

  SqlSession session(Identity identity, String... commands) {
    SqlSession session = service.openSession(identity);
    Stream.of(commands).forEach(command -> run(session, command));
    return session;
  }

  SqlSession sessionOf(Identity identity) {
    return service.openSession(identity);
  }

  /** How a statement that must fail does so. */
  HdException failure(String sql) {
    return Assertions.assertThrows(
        HdException.class, () -> run(sql), () -> sql.substring(0, Math.min(200, sql.length())));
  }

  Answer run(String sql, SqlSession.Parameter... parameters) {
    return run(session(), sql, parameters);
  }

  @Override
  public void close() {
    timer.shutdownNow();
    engine.close();
  }
}
