package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.statistics.Distribution;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.statistics.TimeScale;
import io.hdstore.domain.statistics.Timeline;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes sketches of the values that no scan could sketch, and shows merged sketches as JSON. */
public final class SketchFunctions {
  /** These take a list of sketches. */
  public static final String SHOW_DISTRIBUTION = "hd_show_distribution";

  public static final String SHOW_TIMELINE = "hd_show_timeline";

  /** Takes a list of sketches, and whether they are of a population and not of a sample. */
  public static final String VARIANCE = "hd_variance";

  /** Takes a list of numbers. */
  public static final String DISTRIBUTION = "hd_distribution";

  /** Takes a list of times or whole numbers, and the name of the numbers' {@link TimeScale}. */
  public static final String TIMELINE = "hd_timeline";

  static final SqlType SKETCHES = SqlType.listOf(SqlType.of(Name.BYTES));

  private static final String MACROS =
      """
      CREATE MACRO hd_is_whole(l) AS typeof(l) IN ('TINYINT[]', 'SMALLINT[]', 'INTEGER[]',
        'BIGINT[]', 'HUGEINT[]', 'UTINYINT[]', 'USMALLINT[]', 'UINTEGER[]', 'UBIGINT[]');
      CREATE MACRO hd_is_real(l) AS typeof(l) IN ('FLOAT[]', 'DOUBLE[]');
      CREATE MACRO hd_distribution(l) AS list_transform([l], lambda hd_all: CASE
        WHEN hd_is_whole(hd_all) THEN hd_distribution_whole(CAST(hd_all AS HUGEINT[]))
        WHEN regexp_matches(typeof(hd_all), '^(FLOAT|DOUBLE|DECIMAL|BIGNUM|UHUGEINT|"NULL")')
          THEN hd_distribution_real(CAST(hd_all AS DOUBLE[]))
        ELSE error('approx_statistics takes numbers') END)[1];
      CREATE MACRO hd_timeline(l, scale) AS list_transform([l], lambda hd_all: CASE
        WHEN hd_is_whole(hd_all) THEN hd_timeline_whole(CAST(hd_all AS BIGINT[]), scale)
        WHEN typeof(hd_all) LIKE 'TIMESTAMP%' OR typeof(hd_all) = 'DATE[]' THEN hd_timeline_whole(
          list_transform(CAST(hd_all AS TIMESTAMPTZ[]), lambda hd_time: CASE WHEN isinf(hd_time)
            THEN error('approx_time_histogram takes no infinite time') ELSE epoch_us(hd_time) END),
          'MICROSECONDS')
        ELSE error('approx_time_histogram takes times or whole numbers') END)[1];
      """;

  private SketchFunctions() {}

  static void register(Connection connection) {
    SqlType text = SqlType.of(Name.TEXT);
    SqlType sketch = SqlType.of(Name.BYTES);
    long to = connection.pointer();
    perRow(
            List.of(SKETCHES),
            text,
            (rows, row) -> shown(rows, row, Distribution::read, SketchJson::of))
        .registerAs(SHOW_DISTRIBUTION, to);
    perRow(List.of(SKETCHES), text, (rows, row) -> shown(rows, row, Timeline::read, SketchJson::of))
        .registerAs(SHOW_TIMELINE, to);
    perRow(List.of(listOf(Name.HUGEINT)), sketch, SketchFunctions::distribution)
        .registerAs("hd_distribution_whole", to);
    perRow(List.of(listOf(Name.DOUBLE)), sketch, SketchFunctions::distribution)
        .registerAs("hd_distribution_real", to);
    perRow(List.of(listOf(Name.BIGINT), text), sketch, SketchFunctions::timeline)
        .registerAs("hd_timeline_whole", to);
    perRow(
            List.of(SKETCHES, SqlType.of(Name.BOOLEAN)),
            SqlType.of(Name.DOUBLE),
            SketchFunctions::variance)
        .registerAs(VARIANCE, to);
    connection.run(MACROS);
  }

  /** The sketches in a row's list as one, or null if it has none. */
  static <S extends Sketch> @Nullable S merged(
      Column.Lists lists, int row, BiFunction<byte[], Integer, S> reader) {
    Column.Bytes sketches = (Column.Bytes) lists.elements();
    S merged = null;
    for (int at : presentIn(lists, row)) {
      if (merged == null) {
        merged = reader.apply(sketches.data(), sketches.starts()[at]);
      } else {
        merged.merge(sketches.data(), sketches.starts()[at]);
      }
    }
    return merged;
  }

  private static <S extends Sketch> @Nullable Value shown(
      Rows rows, int row, BiFunction<byte[], Integer, S> reader, Function<S, String> json) {
    S merged = merged((Column.Lists) rows.column(0), row, reader);
    return merged == null ? null : Value.of(json.apply(merged));
  }

  /** As in DuckDB, a variance that is not finite is an error. */
  private static @Nullable Value variance(Rows rows, int row) {
    Distribution merged = merged((Column.Lists) rows.column(0), row, Distribution::read);
    boolean ofAll = ((Column.Longs) rows.column(1)).values()[row] != 0;
    if (merged == null || merged.moments().count() == 1) {
      return merged != null && ofAll ? Value.of(0.0) : null;
    }
    double count = (double) merged.moments().count();
    double variance = merged.moments().variance() * (ofAll ? (count - 1) / count : 1);
    if (!Double.isFinite(variance)) {
      throw new HdException(ErrorCode.EVALUATION_FAILED, "The variance is out of range");
    }
    return Value.of(variance);
  }

  /** Whole numbers count as doubles if any of them needs more than 64 bits. */
  private static @Nullable Value distribution(Rows rows, int row) {
    Column.Lists lists = (Column.Lists) rows.column(0);
    int[] present = presentIn(lists, row);
    if (!(lists.elements() instanceof Column.Wides wides)) {
      return filled(
          new Distribution(lists.elements() instanceof Column.Doubles), lists.elements(), present);
    }
    Distribution sketch =
        new Distribution(
            IntStream.of(present).anyMatch(at -> wides.high()[at] != wides.low()[at] >> 63));
    for (int at : present) {
      Value.Whole whole = new Value.Whole(wides.high()[at], wides.low()[at]);
      sketch.add(sketch.isReal() ? Double.doubleToLongBits(whole.dividedBy(1)) : whole.low());
    }
    return bytesOf(sketch);
  }

  private static @Nullable Value timeline(Rows rows, int row) {
    Column.Lists lists = (Column.Lists) rows.column(0);
    TimeScale scale =
        TimeScale.valueOf(String.valueOf(Columns.value(rows.column(1), Kind.BYTES, row)));
    return filled(new Timeline(scale), lists.elements(), presentIn(lists, row));
  }

  private static @Nullable Value filled(Sketch sketch, Column values, int[] rows) {
    sketch.addAll(Sketch.valuesOf(Columns.take(values, rows, rows.length)), 0, rows.length);
    return bytesOf(sketch);
  }

  private static @Nullable Value bytesOf(Sketch sketch) {
    return sketch.isEmpty() ? null : new Value.Bytes(sketch.toBytes());
  }

  private static int[] presentIn(Column.Lists lists, int row) {
    return IntStream.range(lists.offsets()[row], lists.offsets()[row + 1])
        .filter(at -> !lists.elements().isNull(at))
        .toArray();
  }

  private static SqlType listOf(Name element) {
    return SqlType.listOf(SqlType.of(element));
  }

  private static ColumnFunction perRow(
      List<SqlType> arguments, SqlType result, BiFunction<Rows, Integer, @Nullable Value> body) {
    return new ColumnFunction(
        arguments,
        result,
        rows -> {
          ColumnBuilder results =
              new ColumnBuilder(result.isNumber() ? Kind.REAL : Kind.BYTES, rows.size());
          for (int row = 0; row < rows.size(); row++) {
            results.add(body.apply(rows, row));
          }
          return results.build();
        });
  }
}
