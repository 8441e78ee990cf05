package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Functions to text that a statement calls by a number, for as long as it runs. They stay in the
 * service, and a worker sends them a vector at a time.
 */
final class Loans {
  static final String TOO_LARGE =
      "A lookup or a function of the catalog takes or gives over 8 MB of text for 2,048 rows";

  private static final long MOST_BYTES = 8 << 20;
  private static final AtomicLong LAST = new AtomicLong();
  private static final Map<Long, Loan> LENT = new ConcurrentHashMap<>();

  private record Loan(Kind argument, Function<Value, @Nullable Value> body) {}

  private Loans() {}

  static long lend(Kind argument, Function<Value, @Nullable Value> body, QueryLifecycle lifecycle) {
    long number = LAST.incrementAndGet();
    LENT.put(number, new Loan(argument, body));
    lifecycle.onEnd(() -> LENT.remove(number));
    return number;
  }

  /**
   * @param lender does what {@link #apply} does, here or elsewhere
   */
  static void register(long connection, Function<Rows, Column> lender) {
    Map.of(AddressLabels.FUNCTION, SqlType.Name.ADDRESS, Callbacks.FUNCTION, SqlType.Name.TEXT)
        .forEach(
            (name, argument) ->
                new ColumnFunction(
                        List.of(SqlType.of(SqlType.Name.BIGINT), SqlType.of(argument)),
                        SqlType.of(SqlType.Name.TEXT),
                        lender)
                    .registerAs(name, connection));
  }

  /** The results for rows that hold a function's number and its argument. */
  static Column apply(Rows rows) {
    ColumnBuilder results = new ColumnBuilder(Kind.BYTES, rows.size());
    long bytes = 0;
    for (int row = 0; row < rows.size(); row++) {
      Value result = null;
      if (!rows.column(1).isNull(row)
          && Columns.value(rows.column(0), Kind.WHOLE, row) instanceof Value.Whole number) {
        Loan loan = LENT.get(number.low());
        if (loan == null) {
          throw new HdException(ErrorCode.QUERY_CANCELLED, "The query has ended");
        }
        Value argument = Columns.value(rows.column(1), loan.argument(), row);
        result = loan.body().apply(Objects.requireNonNull(argument));
      }
      bytes += result instanceof Value.Bytes text ? text.bytes().length : 0;
      checkSize(bytes);
      results.add(result);
    }
    return results.build();
  }

  static void checkSize(long bytes) {
    if (bytes > MOST_BYTES) {
      throw new HdException(ErrorCode.LIMIT_EXCEEDED, TOO_LARGE);
    }
  }
}
