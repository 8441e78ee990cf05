package io.hdstore.bootstrap.comparison;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.write.Write;
import io.hdstore.bootstrap.SharedCluster;
import io.hdstore.bootstrap.service.Core;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.interchange.schema.SchemaJson;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The approximate aggregates, against the exact ones of plain DuckDB. */
class ApproximationsTest {
  private static final Schema DATASET =
      SchemaJson.read(
          """
          {"id": "calls", "time_index_field": "t",
           "indexes": {"statistics": [{"measure": "n", "by": ["name", "port", "id"]},
                                      {"measure": "x", "by": ["name"]}]},
           "fields": [{"name": "t", "type": "timestamp"},
                      {"name": "name", "type": "string", "nullable": true},
                      {"name": "port", "type": "int16"},
                      {"name": "id", "type": "int64"},
                      {"name": "n", "type": "int64", "nullable": true},
                      {"name": "x", "type": "double", "nullable": true},
                      {"name": "huge", "type": "int128"}]}
          """);
  private static final int WRITES = 4;
  private static final int ROWS = 8000;
  private static final double[] ODD = {
    Double.NaN, Double.POSITIVE_INFINITY, Double.NEGATIVE_INFINITY, 0, 1e308, -1e-310
  };

  private static final List<Rows> RECORDS = new ArrayList<>();
  private static PlainDuckDb plain;
  private static Core core;

  @BeforeAll
  static void fill(@TempDir Path folder) throws SQLException {
    Random random = new Random(Long.getLong("seed", 1));
    plain = new PlainDuckDb();
    for (int write = 0; write < WRITES; write++) {
      RECORDS.add(records(random, 3600L * write));
    }
    plain.create(DATASET, RECORDS);
    core = Core.open(folder, Settings.defaults());
    write(core);
  }

  @AfterAll
  static void close() throws SQLException {
    core.close();
    plain.close();
  }

  /** {@code Q} stands for the approximate or the exact quantile. */
  static List<String> statements() {
    return """
    SELECT Q(n, 0.5), Q(n, 0), Q(n, 1), Q(n, 0.07), Q(x, 0.5), Q(x, 0), Q(x, 1), Q(port, 0.999) FROM calls
    SELECT name, unnest(Q(n, [0.001, 0.5, 0.99, 0.9])), count(*) FROM calls GROUP BY 1
    SELECT name, unnest(Q(x, ARRAY[0.001, 0.02, 0.5, 0.98, 0.999])) FROM calls GROUP BY name
    SELECT port, Q(n, 0.9) FROM calls WHERE t >= 1234 AND t < 12345 GROUP BY 1
    SELECT id % 500, Q(n, 95 / 100), Q(huge, 0.3), Q(x::FLOAT, 0.4) FROM calls WHERE x < 1e30 AND x > -1e30 GROUP BY 1
    SELECT Q(n, 0.5) FROM calls WHERE name IN ('call 1', 'call 7') OR name IS NULL
    SELECT name, Q(n, 0.5) FILTER (name > 'call 5'), Q(n, 0.5) FILTER (port = 3), count(DISTINCT port) FROM calls GROUP BY 1
    SELECT t // 3600, name, Q(n, 0.75) FROM calls GROUP BY 1, 2
    SELECT right(name, 1), Q(n, 0.5), Q(x / 3, 0.5), Q(port * 2 - 7, 0.1) FROM calls GROUP BY 1
    SELECT name, port % 2, Q(n, 0.5) FROM calls GROUP BY ROLLUP (1, 2)
    SELECT Q(n, 0.5), Q(x, 0.5) FROM calls WHERE t < 0
    SELECT Q(DISTINCT n, 0.5), Q(n::DECIMAL(30, 2), 0.5)::DOUBLE, Q(t, 0.5), Q(7, 0.5) FROM calls
    SELECT a.name, Q(a.n, 0.9), Q(a.n / b.k, 0.9) FROM calls a JOIN range(1, 4) b(k) ON a.port % 4 >= k GROUP BY 1
    SELECT k, Q(n, 0.9) FROM calls JOIN (VALUES (1, 1), (2, 1), (2, 1), (3, 2)) v(p, k) ON port = p GROUP BY 1
    SELECT id, Q(n, 0.5) OVER (PARTITION BY name ORDER BY id ROWS 9 PRECEDING), Q(x, 0.9) OVER () FROM calls WHERE port = 1
    SELECT name, Q(Q(n, 0.5), 0.5) OVER () FROM calls GROUP BY 1 HAVING Q(n, 1) > 0
    SELECT name, count(*), Q(n, 0.5) FROM calls GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 3
    SELECT * FROM (PIVOT (SELECT name, port, n FROM calls) ON port IN (1, 2) USING Q(n, 0.5))
    SELECT Q(COLUMNS('^(n|x|port)$'), 0.5), Q(sqrt(abs(n)), 0.5) FILTER (name LIKE '%1') FROM calls
    SELECT Q(v, 0.2), Q(v, 0.6) FROM (VALUES (-170141183460469231731687303715884105727 - 1), (170141183460469231731687303715884105727)) l(v)
    SELECT Q(to_timestamp(t), 0.5), Q(name, 0.5), calls.n.Q(0.5) FROM calls
    SELECT name, (SELECT Q(n, 0.5) FROM calls b WHERE b.name = a.name) FROM calls a GROUP BY 1
    SELECT name, count(*), count(n), sum(n), min(n), max(n), Q(n, 0.5) FROM calls GROUP BY 1
    """
        .lines()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("statements")
  void quantilesAreWithinOnePercentAndTheSameEveryWay(String statement) {
    Outcome found = everyWay(statement.replace("Q(", "approx_quantile("));

    assertClose(found, statement.replace("Q(", "quantile_disc("), 0.01);
  }

  /** Scans share their work among threads, and a race may show in only one run of twenty. */
  @ParameterizedTest
  @ValueSource(
      strings = {
        "quantile_disc(n, 0.5), quantile_disc(n, 1)",
        "approx_quantile(n, 0.5), approx_quantile(port, 1), count(DISTINCT port), sum(n)"
      })
  void aScanGivesTheSameAnswerEveryTime(String measures) {
    Sql sql = Sql.unordered("SELECT name, " + measures + " FROM calls GROUP BY 1");
    Outcome right = everyWay(sql.ours());
    try (Session session = new Session(core.sql(), "hd_pushdown = on")) {
      for (int run = 0; run < 100; run++) {
        assertThat(session.ask(sql).differenceFrom(right, sql)).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @MethodSource("statements")
  void exactQuantilesStayExact(String statement) {
    String exact = statement.replace("Q(", "quantile_disc(");
    try (Session session = new Session(core.sql(), "hd_pushdown = on")) {
      assertClose(session.ask(Sql.unordered(exact)), exact, 0);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "median(n), median(x), quantile_cont(port, 0.99), unnest(quantile_cont(t, [0, 0.123, 1]))"
            + " FROM calls",
        "name, percentile_cont(0.9) WITHIN GROUP (ORDER BY n), percentile_disc(0.1) WITHIN GROUP"
            + " (ORDER BY x), count(*) FROM calls GROUP BY 1",
        "median(n), quantile_disc(x, 0.01), quantile_disc(x, 0.999), quantile_disc(id - t, 0.7)"
            + " FROM calls WHERE port > 0",
        "id % 900, median(n), len(quantile_disc(n, [0.1, 0.9]) FILTER (port = 1)) FROM calls GROUP"
            + " BY 1"
      })
  void aScanFindsExactQuantiles(String rest) {
    try (Session session = new Session(core.sql(), "hd_pushdown = on")) {
      assertClose(session.ask(Sql.unordered("SELECT " + rest)), "SELECT " + rest, 1e-14);
      Outcome.Table plan = (Outcome.Table) session.ask(Sql.unordered("EXPLAIN SELECT " + rest));
      assertThat(plan.rows().toString()).contains("quantile_cont(n, ");
    }
  }

  @Test
  void aClusterGivesTheSameAnswers() throws Exception {
    Core door = SharedCluster.empty().core();
    write(door);
    try (Session cluster = new Session(door.sql(), "hd_pushdown = on");
        Session alone = new Session(core.sql(), "hd_pushdown = on")) {
      List<String> statements = new ArrayList<>(statements());
      statements.add("SELECT name, median(n), count(*) FROM calls GROUP BY 1");
      statements.add("SELECT name, approx_time_histogram(t) FROM calls GROUP BY 1");
      for (String statement : statements) {
        Sql sql = Sql.unordered(statement.replace("Q(", "approx_quantile("));
        assertThat(cluster.ask(sql).differenceFrom(alone.ask(sql), sql)).as(statement).isEmpty();
      }
      assertThat(cluster.stats().summarized()).isPositive();
    }
  }

  @ParameterizedTest
  @CsvSource({"hd_pushdown = on", "hd_summaries = off", "hd_pushdown = off"})
  void statisticsEqualTheExactAggregates(String setting) {
    String window = " FROM calls WHERE t >= 100 GROUP BY 1";
    try (Session session = new Session(core.sql(), setting)) {
      assertClose(
          session.ask(
              Sql.unordered(
                  """
                  SELECT name, s.count::BIGINT, (s->>'sum')::HUGEINT, (s->>'min')::BIGINT, (s->>'max')::BIGINT,
                    s.mean::DOUBLE, s.variance::DOUBLE, s.log2_histogram[-1].count::BIGINT > 0
                  FROM (SELECT name, approx_statistics(n) AS s%s)\
                  """
                      .formatted(window))),
          "SELECT name, count(n), sum(n), min(n), max(n), avg(n), var_samp(n), true" + window,
          1e-9);
    }
  }

  @Test
  void anExactVarianceBesideASketchComesFromTheStatisticsToo() {
    String spreads =
        "SELECT name, stddev(n), var_pop(n), variance(n) FILTER (name > 'call 5')%s FROM calls"
            + " GROUP BY ALL";
    try (Session session = new Session(core.sql(), "hd_pushdown = on")) {
      Outcome found = session.ask(Sql.unordered(spreads.formatted(", approx_quantile(n, 1)")));

      assertClose(found, spreads.formatted(", max(n)"), 1e-9);
      assertThat(session.stats().scanned()).isZero();
    }
  }

  @Test
  void aQuantileThatDuckDbFindsTakesNoMemoryForEachRow(@TempDir Path folder) {
    try (Core small = Core.open(folder, Settings.of(Map.of("HD_SQL_QUERY_MEMORY_MB", "16")));
        Session session = new Session(small.sql(), "hd_pushdown = on")) {
      String median = "SELECT %s(range, 0.5) FROM range(3000000)";

      assertThat(session.ask(Sql.fallible(median.formatted("quantile_disc"))))
          .isInstanceOf(Outcome.Failure.class);
      assertClose(
          session.ask(Sql.unordered(median.formatted("approx_quantile"))),
          "SELECT 1500000::BIGINT",
          0.01);
    }
  }

  @Test
  void aTimeHistogramCountsEachBinExactly() {
    Outcome bins =
        everyWay(
            """
            SELECT name, h.start::BIGINT + h.width::BIGINT * (generate_subscripts(h.counts::BIGINT[], 1) - 1),
              unnest(h.counts::BIGINT[])
            FROM (SELECT name, approx_time_histogram(t) AS h FROM calls WHERE t >= 700 GROUP BY 1)\
            """);

    assertClose(
        bins, "SELECT name, t // 600 * 600, count(*) FROM calls WHERE t >= 700 GROUP BY 1, 2", 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          approx_quantile(n, 0.5) FROM calls | 0
          approx_quantile(x, [0.5, 0.9]) FROM calls WHERE name LIKE '%1' GROUP BY name | 0
          approx_statistics(n) FROM calls GROUP BY port | 0
          approx_time_histogram(t) FROM calls GROUP BY name | 0
          approx_quantile(n, 0.5) FROM calls WHERE t >= 100 GROUP BY name | 1
          """)
  void blocksAreAnsweredFromTheirStatisticsButAtTheWindowsEdge(String rest, int edges) {
    ScanStats stats = statsOf("SELECT " + rest);

    assertThat(stats.scanned()).isEqualTo(edges);
    assertThat(stats.summarized()).isPositive().isEqualTo(stats.blocks() - edges);
  }

  @Test
  void groupsWhoseSketchesOutgrowTheBudgetAreLeftToDuckDb(@TempDir Path folder) {
    String statement = "SELECT id, approx_quantile(n, 0.5) FROM calls GROUP BY 1";
    try (Core small = Core.open(folder, Settings.of(Map.of("HD_SQL_QUERY_MEMORY_MB", "40")));
        Session session = new Session(small.sql(), "hd_pushdown = on")) {
      write(small);

      assertClose(session.ask(Sql.unordered(statement)), "SELECT id, n FROM calls", 0);
      assertThat(session.ask(Sql.unordered("EXPLAIN ANALYZE " + statement)))
          .isInstanceOfSatisfying(
              Outcome.Table.class,
              plan ->
                  assertThat(plan.rows()).contains(List.of("  Not pushed down: the aggregation")));
    }
  }

  @Test
  void aColumnWithVeryManyValuesHasNoStatistics() {
    assertThat(statsOf("SELECT approx_quantile(n, 0.5) FROM calls GROUP BY id").summarized())
        .isZero();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          approx_quantile(n, 99) | fractions from 0 to 1, not 99
          approx_quantile(n, [0.5, -0.5]) | fractions from 0 to 1, not -0.5
          approx_quantile(n) | Call it as approx_quantile(x, fraction)
          approx_quantile(n, port / 1000) | constant
          approx_time_histogram(x) | takes times or whole numbers
          approx_time_histogram(DATE 'infinity') | takes no infinite time
          approx_statistics(name) | takes numbers
          """)
  void aWrongCallIsRefusedInWords(String call, String words) {
    for (String setting : List.of("hd_pushdown = on", "hd_pushdown = off")) {
      try (Session session = new Session(core.sql(), setting)) {
        assertThat(session.ask(Sql.fallible("SELECT " + call + " FROM calls")))
            .isInstanceOfSatisfying(
                Outcome.Failure.class, failure -> assertThat(failure.message()).contains(words));
      }
    }
  }

  private static ScanStats statsOf(String statement) {
    try (Session session = new Session(core.sql(), "hd_pushdown = on")) {
      assertThat(session.ask(Sql.unordered("SELECT count(COLUMNS(*)) FROM (" + statement + ")")))
          .isInstanceOf(Outcome.Table.class);
      return session.stats();
    }
  }

  private static Outcome everyWay(String statement) {
    Sql sql = Sql.unordered(statement);
    List<Outcome> outcomes = new ArrayList<>();
    for (String setting : List.of("hd_pushdown = on", "hd_summaries = off", "hd_pushdown = off")) {
      try (Session session = new Session(core.sql(), setting)) {
        outcomes.add(session.ask(sql));
        assertThat(outcomes.getLast().differenceFrom(outcomes.getFirst(), sql))
            .as(setting)
            .isEmpty();
      }
    }
    return outcomes.getFirst();
  }

  private static void assertClose(Outcome outcome, String exactStatement, double tolerance) {
    assertThat(outcome).isInstanceOf(Outcome.Table.class);
    Outcome.Table found = (Outcome.Table) outcome;
    Outcome.Table exact = (Outcome.Table) plain.ask(Sql.unordered(exactStatement));
    assertThat(found.types()).isEqualTo(exact.types());
    List<List<Object>> unmatched = new ArrayList<>(byFirstColumn(found));
    for (List<Object> row : byFirstColumn(exact)) {
      int match =
          IntStream.range(0, unmatched.size())
              .filter(at -> areClose(unmatched.get(at), row, tolerance))
              .findFirst()
              .orElseThrow(() -> new AssertionError("No row of " + found + " is close to " + row));
      unmatched.remove(match);
    }
    assertThat(unmatched).isEmpty();
  }

  private static List<List<Object>> byFirstColumn(Outcome.Table table) {
    return table.rows().stream()
        .sorted(Comparator.comparing(row -> String.valueOf(row.getFirst())))
        .toList();
  }

  private static boolean areClose(List<Object> found, List<Object> exact, double tolerance) {
    for (int column = 0; column < exact.size(); column++) {
      String one = String.valueOf(found.get(column));
      String other = String.valueOf(exact.get(column));
      boolean numbers = one.matches("-?[0-9].*") && other.matches("-?[0-9].*");
      if (!one.equals(other)
          && !(numbers
              && Math.abs(Double.parseDouble(one) - Double.parseDouble(other))
                  <= tolerance * Math.abs(Double.parseDouble(other)))) {
        return false;
      }
    }
    return true;
  }

  private static void write(Core target) {
    for (Rows rows : RECORDS) {
      try (Write write = target.proxy().beginWrite(Identity.LOCAL, DATASET, null)) {
        write.append(rows);
        write.commit();
      }
    }
  }

  private static Rows records(Random random, long start) {
    List<List<Value>> records = new ArrayList<>();
    for (int row = 0; row < ROWS; row++) {
      long n = (random.nextLong() >> random.nextInt(random.nextInt(200) == 0 ? 0 : 45, 64)) + 3;
      records.add(
          Arrays.asList(
              Value.of(start + random.nextInt(3600)),
              random.nextInt(20) == 0 ? null : Value.of("call " + random.nextInt(12)),
              Value.of(random.nextInt(8) == 0 ? random.nextInt(300) : random.nextInt(6)),
              Value.of(start * ROWS + row),
              random.nextInt(9) == 0 ? null : Value.of(n),
              random.nextInt(9) == 0
                  ? null
                  : Value.of(
                      random.nextInt(20) == 0
                          ? ODD[random.nextInt(ODD.length)]
                          : random.nextGaussian() + 1),
              new Value.Whole(random.nextLong() >> random.nextInt(64), random.nextLong())));
    }
    List<Column> columns = new ArrayList<>();
    for (Field field : DATASET.fields()) {
      int position = columns.size();
      columns.add(
          Columns.of(field.kind(), records.stream().map(record -> record.get(position)).toList()));
    }
    return new Rows(ROWS, columns);
  }
}
