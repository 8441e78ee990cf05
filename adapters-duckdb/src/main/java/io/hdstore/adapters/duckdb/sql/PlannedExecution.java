package io.hdstore.adapters.duckdb.sql;

import io.hdstore.adapters.duckdb.sql.planning.Plan;
import io.hdstore.adapters.duckdb.sql.planning.Planning;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A planned query, and the source of its rows. */
record PlannedExecution(
    Planning planning,
    List<ResultColumn> columns,
    List<String> notices,
    boolean isDirect,
    RowStream rows)
    implements SqlEngine.Execution {

  /** The rows of a scan, after an offset. */
  static RowStream direct(Plan.Direct plan) {
    return new RowStream() {
      private @Nullable RowStream source;
      private long toSkip = plan.offset();

      @Override
      public @Nullable Rows next() {
        if (source == null) {
          source = plan.scan().open(plan.picks());
        }
        Rows rows = source.next();
        while (rows != null && rows.size() <= toSkip) {
          toSkip -= rows.size();
          rows = source.next();
        }
        int first = (int) toSkip;
        toSkip = 0;
        return rows == null ? null : rows.slice(first, rows.size());
      }

      @Override
      public void close() {
        if (source != null) {
          source.close();
        }
      }
    };
  }

  @Override
  public ScanStats stats() {
    return planning.scans().stats();
  }

  @Override
  public List<SqlEngine.ScanReport> scans() {
    return planning.scans().reports();
  }

  @Override
  public @Nullable Rows next() {
    try {
      return rows.next();
    } catch (HdException failure) {
      throw planning.names().inUsersWords(failure);
    }
  }

  @Override
  public void close() {
    try (planning) {
      rows.close();
    }
  }
}
