package io.hdstore.adapters.pgwire;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.application.sql.QuerySource;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.text.ListedResult;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Stands behind real sessions in place of DuckDB, and answers every query with the same rows. */
final class FixedEngine implements SqlEngine, QuerySource, Query {
  private static final List<ResultColumn> COLUMNS =
      List.of(
          new ResultColumn("n", SqlType.of(SqlType.Name.BIGINT)),
          new ResultColumn("at", SqlType.of(SqlType.Name.TIMESTAMPTZ)),
          new ResultColumn("note", SqlType.of(SqlType.Name.TEXT)));
  private static final Rows ROWS =
      Rows.of(
          Column.Longs.of(1, 2, 3),
          Column.Longs.of(0, -1, 1L << 50),
          ListedResult.texts("a,\"b\"\n", null, "é\\"));

  @Override
  public SqlSession.Description describe(Request request, List<SqlType> parameterTypes) {
    return new SqlSession.Description(List.of(), COLUMNS);
  }

  @Override
  public Execution execute(
      Request request,
      List<SqlSession.Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle) {
    return new Listed(
        new ArrayDeque<>(List.of(ROWS, ROWS)), COLUMNS, List.of(), ScanStats.NONE, List.of(), true);
  }

  @Override
  public Execution plan(
      Request request,
      List<SqlSession.Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle) {
    return execute(request, parameters, query, lifecycle);
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return List.of(FlowDatasets.FLOWS);
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    return this;
  }

  @Override
  public PreparedScan prepare(Scan scan) {
    throw new UnsupportedOperationException();
  }

  @Override
  public Manifest manifest(Scan scan) {
    throw new UnsupportedOperationException();
  }

  @Override
  public void close() {}

  private record Listed(
      Deque<Rows> rest,
      List<ResultColumn> columns,
      List<String> notices,
      ScanStats stats,
      List<ScanReport> scans,
      boolean isDirect)
      implements Execution {
    @Override
    public Rows next() {
      return rest.poll();
    }

    @Override
    public void close() {}
  }
}
