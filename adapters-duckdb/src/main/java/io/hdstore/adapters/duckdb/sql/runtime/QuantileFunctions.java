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
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The two ways to {@code approx_quantile}, which give the same values: from a scan's sketches, and
 * by moving the quantiles that DuckDB finds to the middle of their buckets.
 */
public final class QuantileFunctions {
  /** These take a list of sketches and a list of fractions. */
  public static final String OF_WHOLES = "hd_quantiles_whole";

  public static final String OF_REALS = "hd_quantiles_real";

  /** Turns fractions into those to ask {@code quantile_disc} for: 0, the fractions, and 1. */
  public static final String PROBES = "hd_probes";

  /** Takes what {@code quantile_disc} found for the probes, and the fractions. */
  public static final String ESTIMATES = "hd_estimates";

  private static final SqlType FRACTIONS = SqlType.listOf(SqlType.of(Name.DOUBLE));

  /** The lambda has its argument, which holds an aggregate, worked out only once. */
  private static final String MACRO =
      """
      CREATE MACRO hd_estimates(exact, q) AS list_transform([exact], lambda hd_found: CASE
        WHEN hd_is_whole(hd_found)
          THEN cast_to_type(hd_estimates_whole(CAST(hd_found AS HUGEINT[]), q), hd_found)
        WHEN hd_is_real(hd_found)
          THEN cast_to_type(hd_estimates_real(CAST(hd_found AS DOUBLE[]), q), hd_found)
        ELSE hd_found[2:-2] END)[1]
      """;

  private QuantileFunctions() {}

  /** One row's quantile for the fraction at a place in its list. */
  interface Quantiles {
    Value at(int place, Fraction fraction);
  }

  static void register(Connection connection) {
    register(connection.pointer(), Kind.WHOLE, Name.HUGEINT, OF_WHOLES, "hd_estimates_whole");
    register(connection.pointer(), Kind.REAL, Name.DOUBLE, OF_REALS, "hd_estimates_real");
    new ColumnFunction(
            List.of(FRACTIONS),
            SqlType.listOf(SqlType.decimal(Fraction.PLACES + 1, Fraction.PLACES)),
            QuantileFunctions::probes)
        .registerAs(PROBES, connection.pointer());
    connection.run(MACRO);
  }

  private static void register(
      long connection, Kind kind, Name type, String ofSketches, String ofExact) {
    SqlType values = SqlType.listOf(SqlType.of(type));
    new ColumnFunction(
            List.of(SketchFunctions.SKETCHES, FRACTIONS),
            values,
            rows -> quantiles(rows, kind, row -> fromSketches((Column.Lists) rows.column(0), row)))
        .registerAs(ofSketches, connection);
    new ColumnFunction(
            List.of(values, FRACTIONS),
            values,
            rows ->
                quantiles(rows, kind, row -> fromExact((Column.Lists) rows.column(0), kind, row)))
        .registerAs(ofExact, connection);
  }

  private static @Nullable Quantiles fromSketches(Column.Lists sketches, int row) {
    Distribution merged = SketchFunctions.merged(sketches, row, Distribution::read);
    return merged == null ? null : (_, fraction) -> merged.quantile(fraction);
  }

  private static @Nullable Quantiles fromExact(Column.Lists found, Kind kind, int row) {
    int first = found.offsets()[row];
    int last = found.offsets()[row + 1] - 1;
    IntFunction<Value> value =
        at -> Objects.requireNonNull(Columns.value(found.elements(), kind, at));
    return last < first
        ? null
        : (place, fraction) ->
            fraction.estimate(
                value.apply(first + 1 + place), value.apply(first), value.apply(last));
  }

  /** A list of quantiles for each row, whose last column is its fractions. */
  static Column quantiles(Rows rows, Kind kind, IntFunction<@Nullable Quantiles> source) {
    Map<Double, Fraction> known = new HashMap<>();
    return lists(
        rows.size(),
        kind,
        row -> {
          Quantiles quantiles = source.apply(row);
          if (quantiles == null) {
            return null;
          }
          List<@Nullable Value> values = new ArrayList<>();
          for (Fraction fraction : fractions((Column.Lists) rows.columns().getLast(), row, known)) {
            values.add(fraction == null ? null : quantiles.at(values.size(), fraction));
          }
          return values;
        });
  }

  /** A parameter is null while its statement is described, and DuckDB refuses a null probe. */
  private static Column probes(Rows rows) {
    return lists(
        rows.size(),
        Kind.WHOLE,
        row -> {
          List<@Nullable Value> probes = new ArrayList<>(List.of(Value.of(0)));
          for (Fraction fraction : fractions((Column.Lists) rows.column(0), row, new HashMap<>())) {
            probes.add(Value.of(fraction == null ? 0 : fraction.units()));
          }
          probes.add(Value.of(Fraction.UNITS));
          return probes;
        });
  }

  private static List<@Nullable Fraction> fractions(
      Column.Lists lists, int row, Map<Double, Fraction> known) {
    Column.Doubles numbers = (Column.Doubles) lists.elements();
    List<@Nullable Fraction> fractions = new ArrayList<>();
    for (int at = lists.offsets()[row]; at < lists.offsets()[row + 1]; at++) {
      fractions.add(
          numbers.isNull(at)
              ? null
              : known.computeIfAbsent(numbers.values()[at], QuantileFunctions::fraction));
    }
    return fractions;
  }

  private static Fraction fraction(double number) {
    if (!(number >= 0 && number <= 1)) {
      throw new HdException(
          ErrorCode.EVALUATION_FAILED,
          "approx_quantile takes fractions from 0 to 1, not " + number);
    }
    return new Fraction(BigDecimal.valueOf(number));
  }

  private static Column lists(
      int size, Kind kind, IntFunction<@Nullable List<@Nullable Value>> listOfRow) {
    ColumnBuilder elements = new ColumnBuilder(kind, size);
    int[] offsets = new int[size + 1];
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      List<@Nullable Value> list = listOfRow.apply(row);
      if (list != null) {
        list.forEach(elements::add);
      }
      nulls[row] = list == null;
      offsets[row + 1] = elements.size();
    }
    return new Column.Lists(size, offsets, elements.build(), nulls);
  }
}
