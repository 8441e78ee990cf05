package io.hdstore.adapters.duckdb.sql;

import io.hdstore.application.scan.Query;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.util.List;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** The SQL engine on DuckDB. */
public final class DuckDbEngine implements SqlEngine, AutoCloseable {

  /**
   * @param background starts DuckDB, so that the caller does not wait for it
   */
  public DuckDbEngine(SqlSettings settings, Executor background) {}

  @Override
  public SqlSession.Description describe(Request request, List<@Nullable SqlType> parameterTypes) {
    throw unsupported();
  }

  @Override
  public Execution execute(
      Request request,
      List<SqlSession.Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle) {
    throw unsupported();
  }

  @Override
  public Execution plan(
      Request request,
      List<SqlSession.Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle) {
    throw unsupported();
  }

  private static HdException unsupported() {
    return new HdException(ErrorCode.UNSUPPORTED_STATEMENT, "This build answers no queries");
  }

  @Override
  public void close() {}
}
