package io.hdstore.sdk.query;

import static io.hdstore.sdk.query.TwoClusters.allFlows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.arrow.vector.IntervalDayVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SqlTest extends WithClient {
  private static final HdQuery WEB =
      HdQuery.of("flows").window(minute(0), minute(5)).where(Filter.equal("port", 443));
  private static final String WEB_AS_SQL =
      "WITH flows AS (FROM main.flows WHERE timestamp < 1767225900 AND port = 443) ";
  private static final List<String> STATEMENTS =
      List.of(
          "SELECT count(*), sum(bytes), sum(bytes) // 7, sum(price), min(note), count(dst) FROM"
              + " flows",
          "SELECT proto, count(DISTINCT src) FROM flows GROUP BY 1 ORDER BY 1",
          "SELECT id, src, dst, note FROM flows WHERE bytes > 100 ORDER BY bytes, id LIMIT 20",
          "SELECT epoch_us(max(seen)), sum(len(shape)), max(shape[2]) FROM flows",
          "SELECT count(*) FROM flows a JOIN flows b ON a.id = b.id + 1");

  @Test
  void everyWayToRunAStatementAgreesWithPlainDuckDb() {
    SqlScope inHand;
    try (VectorSchemaRoot table = client.query(WEB).toTable()) {
      inHand = client.over(LocalTable.of("flows", table));
    }
    SqlScope ofIpc = client.over(LocalTable.ofIpc("flows", client.query(WEB).toIpc()));
    for (String sql : STATEMENTS) {
      assertThat(Oracle.rows(client.sql(sql))).as(sql).isEqualTo(Oracle.rows(sql));
      for (SqlScope scope : List.of(client.over(WEB), inHand, ofIpc)) {
        assertThat(Oracle.rows(scope.sql(sql))).as(sql).isEqualTo(Oracle.rows(WEB_AS_SQL + sql));
      }
    }
  }

  @Test
  void aTableInHandKeepsItsAddressesAndTimes() {
    SqlScope scope = client.over(LocalTable.ofIpc("t", client.query(allFlows()).toIpc()));
    clusters.dispatched.clear();
    assertThat(
            Oracle.rows(
                scope.sql(
                    "SELECT max(dst), count(*) FROM t WHERE in_network(src, '10.0.1.0/24')"
                        + " AND timestamp < TIMESTAMPTZ '2026-01-01 00:05:00Z'")))
        .isEqualTo(
            Oracle.rows(
                "SELECT arg_max(dst, string_split(dst, '.')::INT[]), count(*) FROM flows WHERE src"
                    + " LIKE '10.0.1.%' AND id < 5000"));
    assertThat(clusters.dispatched).isEmpty();
  }

  @Test
  void anAggregateOverNothingHasItsRow() {
    String sql = "SELECT count(*), sum(bytes) FROM flows";
    for (SqlScope nothing :
        List.of(
            client.over(LocalTable.empty(connection.dataset("flows"))),
            client.over(HdQuery.of("flows").window(minute(10), minute(11))),
            client.over(LocalTable.ofIpc("flows", client.sql("FROM flows LIMIT 0").toIpc())))) {
      assertThat(Oracle.rows(nothing.sql(sql))).containsExactly(List.of("0", "null"));
    }
    assertThat(Oracle.rows(client.over().sql("SELECT 6 * 7;"))).containsExactly(List.of("42"));
  }

  @Test
  void sqlOverAQuerySeesOnlyItsColumnsAndIsPushedDown() {
    for (HdQuery query : List.of(WEB.select("price", "id"), WEB.select("price", "timestamp"))) {
      SqlScope scope = client.over(query);
      assertThat(Oracle.rows(scope.sql("FROM flows LIMIT 1")).getFirst()).hasSize(2);
      assertFails(
          ErrorCode.INVALID_STATEMENT, "port", () -> scope.sql("SELECT port FROM flows").toTable());
      QueryHandle total = scope.sql("SELECT max(price) FROM flows");
      assertThat(Oracle.rows(total))
          .isEqualTo(Oracle.rows(WEB_AS_SQL + "SELECT max(price) FROM flows"));
      assertThat(total.stats().rowsReturned()).isBetween(1L, 2L);
    }
  }

  @Test
  void parametersAreValuesAndNeverSql() {
    assertThat(
            Oracle.rows(
                client.sql(
                    "SELECT count(*) FROM flows WHERE note = $1 AND port = $2 AND timestamp < $3"
                        + " AND src <> $4 AND dst <> $5",
                    "it's",
                    22,
                    minute(5),
                    InetAddress.ofLiteral("10.0.0.1"),
                    "10.0.0.2")))
        .isEqualTo(
            Oracle.rows(
                "SELECT count(*) FROM flows WHERE note = 'it''s' AND port = 22 AND id < 5000 AND"
                    + " src <> '10.0.0.1' AND dst <> '10.0.0.2'"));
  }

  @Test
  void statementsReachNothingButTheirTables(@TempDir Path folder) throws IOException {
    Path file = Files.writeString(folder.resolve("own.csv"), "a\n1\n");
    SqlScope scope = client.over(LocalTable.ofIpc("t", client.sql("SELECT 1 AS a").toIpc()));
    for (String sql :
        List.of(
            "FROM read_csv('%s')".formatted(file),
            "COPY t TO '%s'".formatted(file),
            "FROM flows",
            "FROM t; FROM t")) {
      assertThatThrownBy(() -> scope.sql(sql).toTable()).as(sql).isInstanceOf(HdException.class);
    }
    assertThat(file).hasContent("a\n1\n");
  }

  @Test
  void aSettingThatCouldNotLastIsRefused() {
    assertFails(
        ErrorCode.UNSUPPORTED_STATEMENT,
        "no effect",
        () -> client.sql("SET TIME ZONE 'Europe/Paris'").toTable());
  }

  @Test
  void aggregationsAgreeWithPlainDuckDb() {
    Aggregation talkers =
        Aggregation.by("src", "proto")
            .count()
            .sum("id")
            .min("bytes")
            .max("price")
            .countDistinct("dst")
            .avg("port")
            .top(5, "sum_id");
    List<List<String>> expected =
        Oracle.rows(
            WEB_AS_SQL
                + "SELECT src, proto, count(*), sum(id), min(bytes), max(price), count(DISTINCT"
                + " dst), avg(port) FROM flows GROUP BY ALL ORDER BY 4 DESC LIMIT 5");
    assertThat(Oracle.rows(client.over(WEB).aggregate(talkers))).isEqualTo(expected);
    SqlScope inHand = client.over(LocalTable.ofIpc("held", client.query(WEB).toIpc()));
    assertThat(Oracle.rows(inHand.aggregate(talkers))).isEqualTo(expected);
    assertFails(
        ErrorCode.INVALID_STATEMENT,
        "not found",
        () -> inHand.aggregate(Aggregation.by().sum("id\") + (\"id")).toTable());
  }

  @Test
  void aTableThatCannotBeHeldSaysWhy() {
    try (var table = VectorSchemaRoot.of(new IntervalDayVector("pause", client.allocator()))) {
      assertFails(
          ErrorCode.INVALID_RECORD, "\"pause\" of type Interval", () -> LocalTable.of("t", table));
    }
    assertFails(
        ErrorCode.INVALID_RECORD,
        "table t as an Arrow stream",
        () -> LocalTable.ofIpc("t", new byte[0]));
    assertFails(
        ErrorCode.INVALID_RECORD,
        "table t as an Arrow stream",
        () -> LocalTable.ofIpc("t", "a,b\n1,2\n".getBytes(StandardCharsets.UTF_8)));
  }
}
