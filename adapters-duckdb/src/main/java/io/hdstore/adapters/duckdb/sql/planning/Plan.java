package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.ZoneId;
import java.util.List;

/** How a query will be answered. */
public sealed interface Plan {

  /**
   * The rows of one scan are the answer.
   *
   * @param picks the scan's column for each column of the answer
   * @param offset how many rows to drop first
   */
  record Direct(ScanFeed scan, List<ResultColumn> columns, List<Integer> picks, long offset)
      implements Plan {}

  /**
   * DuckDB runs a rewritten query over some feeds.
   *
   * @param isModest whether it is safe in the service's own process
   */
  record Rewritten(String sql, List<Feed> feeds, boolean isModest) implements Plan {
    public Cursor prepare(DuckDb duckDb, ZoneId zone, QueryLifecycle lifecycle) {
      return isModest
          ? duckDb.prepare(sql, feeds, zone)
          : duckDb.prepareInWorker(sql, feeds, zone, lifecycle);
    }
  }
}
