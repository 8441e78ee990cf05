package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.statistics.LogBuckets;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Lets DuckDB's {@code histogram} count values by bucket, so that a quantile takes memory for each
 * bucket and not for each row.
 */
public final class BucketFunctions {
  /** Names a value's bucket by a double in it, or is null if its type has no buckets. */
  public static final String BUCKET = "hd_bucket";

  public static final String LACKS_BUCKETS = "hd_lacks_buckets";

  /**
   * Takes the histogram, the bounds, the exact quantiles of a type without buckets, and the
   * fractions. It gives what {@link QuantileFunctions#ESTIMATES} takes.
   */
  public static final String FOUND = "hd_found_in";

  private static final String MACROS =
      """
      CREATE MACRO hd_lacks_buckets(x) AS NOT (hd_is_whole([x]) OR hd_is_real([x]));
      CREATE MACRO hd_bucket(x) AS CASE
        WHEN hd_is_whole([x]) THEN hd_bucket_whole(CAST(x AS HUGEINT))
        WHEN hd_is_real([x]) THEN hd_bucket_real(CAST(x AS DOUBLE)) END;
      CREATE MACRO hd_found_in(counts, lo, hi, exact, q) AS CASE WHEN counts IS NULL THEN exact
        ELSE list_concat([lo],
          cast_to_type(hd_ranked(map_keys(counts), CAST(map_values(counts) AS BIGINT[]), q), [lo]),
          [hi]) END;
      """;

  /** DuckDB does not cast the least 128-bit integer back from a double. */
  private static final double LEAST_WHOLE = Math.nextUp(-0x1p127);

  private BucketFunctions() {}

  static void register(Connection connection) {
    SqlType real = SqlType.of(Name.DOUBLE);
    SqlType reals = SqlType.listOf(real);
    new ColumnFunction(List.of(SqlType.of(Name.HUGEINT)), real, BucketFunctions::buckets)
        .registerAs("hd_bucket_whole", connection.pointer());
    new ColumnFunction(List.of(real), real, BucketFunctions::buckets)
        .registerAs("hd_bucket_real", connection.pointer());
    new ColumnFunction(
            List.of(reals, SqlType.listOf(SqlType.of(Name.BIGINT)), reals),
            reals,
            rows -> QuantileFunctions.quantiles(rows, Kind.REAL, row -> ranked(rows, row)))
        .registerAs("hd_ranked", connection.pointer());
    connection.run(MACROS);
  }

  private static Column buckets(Rows rows) {
    Column values = rows.column(0);
    double[] buckets = new double[rows.size()];
    switch (values) {
      case Column.Longs longs ->
          Arrays.setAll(buckets, row -> LogBuckets.truncate(longs.values()[row]));
      case Column.Doubles doubles ->
          Arrays.setAll(buckets, row -> LogBuckets.truncate(doubles.values()[row]));
      case Column.Wides wides ->
          Arrays.setAll(
              buckets,
              row ->
                  Math.max(
                      LEAST_WHOLE,
                      LogBuckets.truncate(new Value.Whole(wides.high()[row], wides.low()[row]))));
      case Column.Bytes _, Column.Lists _ ->
          throw new IllegalArgumentException("Only numbers have buckets");
    }
    return new Column.Doubles(rows.size(), buckets, values.nulls());
  }

  /** DuckDB's histogram lists its keys in rising order. */
  private static QuantileFunctions.@Nullable Quantiles ranked(Rows rows, int row) {
    Column.Lists keys = (Column.Lists) rows.column(0);
    Column.Lists counts = (Column.Lists) rows.column(1);
    long[] reached =
        Arrays.copyOfRange(
            ((Column.Longs) counts.elements()).values(),
            counts.offsets()[row],
            counts.offsets()[row + 1]);
    for (int i = 1; i < reached.length; i++) {
      reached[i] += reached[i - 1];
    }
    if (reached.length == 0) {
      return null;
    }
    return (_, fraction) -> {
      int found = Arrays.binarySearch(reached, fraction.rankAmong(reached[reached.length - 1]));
      int at = keys.offsets()[row] + (found < 0 ? -found - 1 : found);
      return Value.of(((Column.Doubles) keys.elements()).values()[at]);
    };
  }
}
