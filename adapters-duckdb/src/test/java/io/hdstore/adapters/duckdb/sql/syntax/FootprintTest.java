package io.hdstore.adapters.duckdb.sql.syntax;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.duckdb.sql.runtime.Cursor;
import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Which statements may run in the service's own process. None of them is run here. */
class FootprintTest {
  private static final DuckDb DUCK_DB = new DuckDb(1 << 26, null);

  @AfterAll
  static void stop() {
    DUCK_DB.close();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "SELECT time_bucket(INTERVAL 1 MINUTE, to_timestamp(n)), sum(n) * 8 / 60 FROM t GROUP BY 1",
        "SELECT upper(stored) || '-' || n FROM t WHERE stored LIKE '%x%' ORDER BY ALL LIMIT 5",
        "SELECT n - lag(n) OVER (ORDER BY n), rank() OVER (ORDER BY n) FROM (SELECT 1 AS n)",
        "FROM range(100000000) a JOIN range(100000000) b ON a.range = b.range",
        "SELECT trim(stored), regexp_extract(stored, '^\\d{1,3}', 0) FROM t",
        "SELECT unnest([range, 1]), if(range > 1, 'a', 'b') FROM range(100000000)",
        "SELECT r.r, ['a', 'b'][r.r] FROM range(1, 3) r(r)",
        "SELECT n FROM t TABLESAMPLE 10% USING SAMPLE 1000",
        "SELECT median(n), quantile_disc(n, 0.95) FROM t",
        "SELECT stored, hd_quantiles_whole([stored], [0.5, 0.9]::DOUBLE[])::BIGINT[] FROM t",
        "FROM range(100) a JOIN range(1000) b ON a.range < b.range"
      })
  void anOrdinaryStatementStays(String sql) {
    assertThat(isModest(sql)).isTrue();
  }

  static Stream<String> immodest() {
    return Stream.of(
        "SELECT printf('%d', n) FROM t",
        "SELECT a_function_of_a_later_release(1)",
        "SELECT max(n, 1000000) FROM t",
        "SELECT NULL::INT[100000]",
        "SELECT n FROM t USING SAMPLE 1000000",
        "SELECT n FROM t TABLESAMPLE reservoir(10%)",
        "SELECT '" + "x".repeat(100_000) + "' FROM t",
        "SELECT stored LIKE '%a%a%a%_b' FROM t",
        "SELECT regexp_matches(stored, '(a{99}){10}') FROM t",
        "SELECT regexp_extract(stored, stored) FROM t",
        "SELECT stored, unnest([1, 2]) FROM t",
        "SELECT unnest('[1]'::INT[])",
        "FROM " + nested("(SELECT unnest([1, 2, 3]) AS x FROM %s)", "range(1)") + " a, range(9)",
        "SELECT median(range) FROM range(100000000)",
        "SELECT median(range) OVER (ROWS 5 PRECEDING) FROM range(10)",
        "SELECT stored FROM t, range(2)",
        "SELECT n FROM t WHERE n = (SELECT 1)",
        "SELECT count(DISTINCT range) OVER (ORDER BY range) FROM range(10)",
        "FROM range(1000000) a JOIN range(1000000) b ON a.range + b.range = 1",
        "FROM range(1000000) a JOIN range(1000000) b ON a.range = b.range WHERE a.range + b.range ="
            + " 1",
        "WITH RECURSIVE r(s) AS (SELECT 'a' UNION ALL SELECT s || s FROM r) FROM r",
        "SELECT " + nested("nullif(%s, 1)", "1"),
        "SELECT " + nested("[%s]::TEXT", "'a'"),
        "FROM " + nested("(SELECT x || x AS x FROM %s)", "(SELECT 'a' AS x)"),
        "FROM " + nested("(SELECT x || x FROM %s) s(x)", "(SELECT 'a' AS x)"),
        "FROM " + nested("(SELECT 1 AS x, x_1 || x_1 AS x FROM %s)", "(SELECT 1 AS x, 'a' AS x)"),
        "FROM " + nested("(SELECT *, * FROM %s)", "range(1)"),
        "FROM " + nested("(SELECT s AS a, s AS b FROM %s s)", "range(1)"),
        IntStream.range(0, 20)
            .mapToObj(i -> ", a%d * a%d AS a%d".formatted(i, i, i + 1))
            .collect(Collectors.joining("", "SELECT 2 AS a0", "")));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("immodest")
  void whatCouldGrowOrRunLongGoesToAWorker(String sql) {
    assertThat(isModest(sql)).as(sql).isFalse();
  }

  /** A new release of DuckDB may add an overload, or turn a function into a macro. */
  @Test
  void duckDbsCatalogBearsOutTheListedGrowth() {
    assertThat(listed("true"))
        .containsAll(Stream.of(Growth.values()).flatMap(it -> it.names().stream()).toList());
    assertThat(listed("regexp_matches(return_type, 'VARCHAR|BLOB|JSON|ANY|\\[')"))
        .filteredOn(
            name -> Growth.FIXED.names().contains(name) || Growth.SEARCH.names().contains(name))
        .as("those with a short text or key")
        .containsExactlyInAnyOrder(
            "hd_address_key", "hd_first_key", "hd_last_key", "tcp_flag_names");
    assertThat(listed("function_type = 'macro'"))
        .filteredOn(
            name ->
                Stream.of(Growth.values())
                    .anyMatch(it -> it != Growth.TWICE && it.names().contains(name)))
        .as("macros that use each argument once")
        .containsExactlyInAnyOrder("in_network", "if", "to_char");
  }

  private static List<String> listed(String condition) {
    String sql = "SELECT string_agg(DISTINCT function_name, ' ') FROM duckdb_functions() WHERE ";
    try (Cursor cursor = DUCK_DB.prepare(sql + condition, List.of(), ZoneOffset.UTC)) {
      Rows rows = cursor.next(new QueryLifecycle());
      return List.of(Columns.value(rows.column(0), Kind.BYTES, 0).toString().split(" ", -1));
    }
  }

  private static String nested(String level, String innermost) {
    return Stream.iterate(innermost, level::formatted).skip(20).findFirst().orElseThrow();
  }

  private static boolean isModest(String sql) {
    String tree = DUCK_DB.parse(sql.replaceAll("FROM t\\b", "FROM hd_feed(0)"));
    JsonNode query = new JsonMapper().readTree(tree).required("statements").get(0).get("node");
    return Footprint.isModest(query, List.of(new Stored()));
  }

  private static final class Stored implements Feed {
    @Override
    public List<ResultColumn> columns() {
      return List.of(
          new ResultColumn("n", SqlType.of(SqlType.Name.BIGINT)),
          new ResultColumn("stored", SqlType.of(SqlType.Name.TEXT)));
    }

    @Override
    public boolean isUnbounded(int column) {
      return column == 1;
    }

    @Override
    public long rowBound() {
      return 1000;
    }

    @Override
    public RowStream open(List<Integer> wanted) {
      throw new AssertionError("The proof reads no rows");
    }
  }
}
