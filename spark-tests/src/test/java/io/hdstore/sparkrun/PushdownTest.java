package io.hdstore.sparkrun;

import static io.hdstore.sparkrun.Shared.spark;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.execution.ExplainMode;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.function.ThrowingConsumer;

/** Spark gives the same answer on hdstore as on the same rows in its own memory. */
@ExtendWith(Shared.class)
class PushdownTest {
  private record Case(String sql, boolean pushed) {}

  @Test
  void everyTypeComesBackAsItWasWritten() throws Exception {
    assertSameAnswer("SELECT * FROM kinds");
    assertThat(
            spark
                .sql("SELECT i8, u16, packets, bytes, i128, ts, at, v4, sizes FROM kinds")
                .schema()
                .simpleString())
        .isEqualTo(
            "struct<i8:smallint,u16:int,packets:bigint,bytes:decimal(20,0),i128:string,ts:bigint,"
                + "at:timestamp,v4:string,sizes:array<decimal(20,0)>>");
    assertThat(
            Shared.server.lines("SELECT max(bytes), min(v4), min(k.at) FROM kinds k WHERE ts > 0"))
        .singleElement()
        .asString()
        .startsWith("18446744073709551615,9.0.0.1,0001-01-01");
  }

  @TestFactory
  Stream<DynamicTest> conditions() throws IOException {
    return cases(
        "conditions.sql",
        each -> {
          String plan = assertSameAnswer("SELECT id FROM kinds WHERE " + each.sql());
          if (each.pushed()) {
            assertThat(plan).doesNotContain("Filter ");
          }
        });
  }

  @TestFactory
  Stream<DynamicTest> statements() throws IOException {
    return cases(
        "statements.sql",
        each -> {
          String plan = assertSameAnswer(each.sql());
          if (each.pushed()) {
            assertThat(plan).doesNotContain("Aggregate", "Filter ");
            assertThat(plan.contains(" LIMIT ")).isEqualTo(each.sql().contains(" LIMIT "));
          }
        });
  }

  @Test
  void longAndDeepConditionsStayWithinTheServersLimits() {
    String chain =
        IntStream.range(0, 120)
            .mapToObj(n -> "id % 500 * 2 = " + 3 * n)
            .collect(Collectors.joining(" OR "));
    assertThat(assertSameAnswer("SELECT id FROM kinds WHERE " + chain)).doesNotContain("Filter ");
    assertSameAnswer("SELECT id FROM kinds WHERE id" + " % 251 % 250".repeat(55) + " = 7");
  }

  @Test
  void whatFailsInSparkFailsWhenItIsPushedDown() {
    for (String sql :
        List.of(
            "SELECT sum(i64) FROM kinds WHERE i64 > 0",
            "SELECT max(i32 + 1) FROM kinds",
            "SELECT max(CAST(bytes AS BIGINT)) FROM kinds",
            "SELECT count(DISTINCT bytes / packets < 100) FROM kinds",
            "SELECT max(ts / packets) FROM kinds")) {
      Dataset<Row> pushed = spark.sql(sql);
      assertThat(plan(pushed)).as(sql).doesNotContain("Aggregate");
      assertThatThrownBy(pushed::collect)
          .as(sql)
          .hasMessageMatching("(?is).*(overflow|zero|range).*");
    }
  }

  @Test
  void withoutAnsiModeNumbersWrapAround() {
    spark.conf().set("spark.sql.ansi.enabled", false);
    try {
      assertSameAnswer("SELECT u8, sum(i64) FROM kinds GROUP BY 1 ORDER BY 2, 1 LIMIT 2");
      assertSameAnswer("SELECT id FROM kinds WHERE i32 + 1 < 0 OR ts / packets IS NULL");
    } finally {
      spark.conf().unset("spark.sql.ansi.enabled");
    }
  }

  @Test
  void pushdownCanBeSwitchedOff() {
    Dataset<Row> rows = Shared.read().option("pushdown", false).load("kinds").where("id < 5");
    assertThat(plan(rows)).contains("Filter ").doesNotContain("\"id\" <");
  }

  /** Returns the plan that reads hdstore. */
  private static String assertSameAnswer(String sql) {
    Dataset<Row> actual = spark.sql(sql);
    Dataset<Row> expected = spark.sql(sql.replace("kinds", "oracle"));
    String plan = plan(actual);
    if (sql.contains("ORDER BY")) {
      assertThat(texts(actual)).as(plan).containsExactlyElementsOf(texts(expected));
    } else {
      assertThat(texts(actual)).as(plan).containsExactlyInAnyOrderElementsOf(texts(expected));
    }
    return plan;
  }

  private static String plan(Dataset<Row> rows) {
    return rows.queryExecution().explainString(ExplainMode.fromString("formatted"));
  }

  /** As text, -0.0 differs from 0.0 and a decimal shows its scale. */
  private static List<String> texts(Dataset<Row> rows) {
    return rows.collectAsList().stream()
        .map(
            row ->
                IntStream.range(0, row.size())
                    .mapToObj(row::get)
                    .map(it -> it instanceof byte[] bytes ? Arrays.toString(bytes) : "" + it)
                    .collect(Collectors.joining("|")))
        .toList();
  }

  private static Stream<DynamicTest> cases(String file, ThrowingConsumer<Case> check)
      throws IOException {
    List<String> lines = Files.readAllLines(Path.of("src/test/resources", file));
    return DynamicTest.stream(
        IntStream.range(1, lines.size())
            .filter(line -> !lines.get(line).isEmpty())
            .mapToObj(line -> new Case(lines.get(line), line < lines.indexOf(""))),
        Case::sql,
        check);
  }
}
