package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

/** Columns that are longer than DuckDB's vectors arrive whole, on however many threads. */
class FeedTest {
  private static final int RUNS = 40;
  private static final int RUN_ROWS = 5003;

  @Test
  void everyValueArrivesInItsRow() {
    String sql =
        """
        SELECT count(DISTINCT n), count(*) FILTER (
          text IS DISTINCT FROM CASE WHEN n % 7 > 0 THEN repeat('é', CAST(n % 9 AS BIGINT)) || n END
          OR CAST(address AS BIGINT) IS DISTINCT FROM CASE WHEN n % 5 > 0 THEN n END)
        FROM (FROM hd_feed(0) UNION ALL FROM hd_feed(0))
        """;
    try (DuckDb duckDb = new DuckDb(1 << 28, null);
        Cursor cursor = duckDb.prepare(sql, List.of(new Numbered()), ZoneOffset.UTC)) {
      Rows rows = cursor.next(new QueryLifecycle());
      assertThat(Columns.value(rows.column(0), Kind.WHOLE, 0)).isEqualTo(Value.of(RUNS * RUN_ROWS));
      assertThat(Columns.value(rows.column(1), Kind.WHOLE, 0))
          .as("wrong rows")
          .isEqualTo(Value.of(0));
    }
  }

  private static Column column(int index, int run) {
    List<Value> values = new ArrayList<>();
    for (int n = run * RUN_ROWS; n < (run + 1) * RUN_ROWS; n++) {
      values.add(
          switch (index) {
            case 0 -> Value.of(n);
            case 1 -> n % 7 == 0 ? null : Value.of("é".repeat(n % 9) + n);
            default -> n % 5 == 0 ? null : Value.Address.ipv4(n);
          });
    }
    return Columns.of(List.of(Kind.WHOLE, Kind.BYTES, Kind.ADDRESS).get(index), values);
  }

  private static final class Numbered implements Feed {
    @Override
    public List<ResultColumn> columns() {
      return List.of(
          new ResultColumn("n", SqlType.of(Name.HUGEINT)),
          new ResultColumn("text", SqlType.of(Name.TEXT)),
          new ResultColumn("address", SqlType.of(Name.ADDRESS)));
    }

    @Override
    public long rowBound() {
      return (long) RUNS * RUN_ROWS;
    }

    @Override
    public RowStream open(List<Integer> wanted) {
      AtomicInteger next = new AtomicInteger();
      return new RowStream() {
        @Override
        public Rows next() {
          int run = next.getAndIncrement();
          return run >= RUNS
              ? null
              : new Rows(RUN_ROWS, wanted.stream().map(i -> column(i, run)).toList());
        }

        @Override
        public void close() {}
      };
    }
  }
}
