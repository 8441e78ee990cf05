package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * DuckDB's memory limit does not count the strings and lists that a function is building. So the
 * functions that make a value of any size from a number or a replacement are hidden behind macros,
 * which first check that size against the budget.
 */
final class LargeValues {
  static final String REFUSAL =
      "The values that the query builds are larger than its memory budget";

  private static final String MACROS =
      """
      CREATE MACRO hd_within(x, bytes) AS CASE
        WHEN hd_fits(CAST(least(greatest(coalesce(bytes, 0), 0), 1e15) AS BIGINT)) THEN x END;
      CREATE MACRO hd_number(x) AS coalesce(TRY_CAST(CAST(x AS VARCHAR) AS DOUBLE),
        epoch(TRY_CAST(CAST(x AS VARCHAR) AS TIMESTAMPTZ)),
        epoch(TRY_CAST(CAST(x AS VARCHAR) AS INTERVAL)));
      CREATE MACRO hd_series(a, b, step) AS
        8 * (hd_number(b) - hd_number(a)) / nullif(hd_number(step), 0);
      CREATE MACRO repeat(x, n) AS
        system.main.repeat(x, hd_within(n, hd_number(n) * 4 * strlen(CAST(x AS VARCHAR))));
      CREATE MACRO bitstring(x, n) AS system.main.bitstring(x, hd_within(n, hd_number(n)));
      CREATE MACRO hd_length(x) AS coalesce(strlen(x), 0);
      CREATE MACRO replace(x, a, b) AS
        system.main.replace(hd_growing(x, 1 + hd_length(b) // greatest(hd_length(a), 1)), a, b);
      CREATE MACRO regexp_replace(x, a, b) AS
          system.main.regexp_replace(hd_growing(x, 1 + hd_length(b)), a, b),
        (x, a, b, options) AS
          system.main.regexp_replace(hd_growing(x, 1 + hd_length(b)), a, b, options);
      """
          + forEach(
              "CREATE MACRO %1$s(b) AS system.main.%1$s(hd_within(b, hd_series(0, b, 1))), (a, b)"
                  + " AS system.main.%1$s(hd_within(a, hd_series(a, b, 1)), b), (a, b, step) AS"
                  + " system.main.%1$s(hd_within(a, hd_series(a, b, step)), b, step);",
              "range", "generate_series")
          + forEach(
              "CREATE MACRO %1$s(x, n, fill) AS system.main.%1$s(x, hd_within(n, hd_number(n)),"
                  + " fill);",
              "lpad", "rpad")
          + forEach(
              "CREATE MACRO %1$s(x, n) AS system.main.%1$s(x, hd_within(n, 16 * hd_number(n))),"
                  + " (x, n, fill) AS system.main.%1$s(x, hd_within(n, 16 * hd_number(n)), fill);",
              "list_resize", "array_resize");

  private LargeValues() {}

  static void register(Connection connection, long memoryBudget) {
    new JavaFunction(
            List.of(NativeType.BIGINT), NativeType.BOOLEAN, () -> totalWithin(memoryBudget))
        .registerAs("hd_fits", connection.pointer());
    new GrowingText(memoryBudget).register(connection.pointer());
    connection.run(MACROS);
  }

  /** A function builds the values of a whole vector at once, so it is their sum that must fit. */
  private static Function<Value[], Value> totalWithin(long budget) {
    AtomicLong total = new AtomicLong();
    return sizes -> {
      if (total.addAndGet(((Value.Whole) sizes[0]).low()) > budget) {
        throw new HdException(ErrorCode.OUT_OF_MEMORY, REFUSAL);
      }
      return Value.of(true);
    };
  }

  private static String forEach(String template, String... names) {
    return Stream.of(names).map(template::formatted).collect(Collectors.joining());
  }
}
