package io.hdstore.sdk.query;

import static io.hdstore.sdk.query.TwoClusters.allFlows;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.query.QueryJson;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FiltersTest extends WithClient {
  private record Case(Filter filter, String sql) {}

  private static final List<Case> CASES =
      List.of(
          new Case(Filter.equal("port", 443), "port = 443"),
          new Case(Filter.notEqual("PORT", 443), "port <> 443"),
          new Case(Filter.in("port", List.of(22, 53)), "port IN (22, 53)"),
          new Case(Filter.in("port", List.of()), "false"),
          new Case(Filter.notIn("port", List.of(22, 53)), "port NOT IN (22, 53)"),
          new Case(Filter.isNull("port"), "port IS NULL"),
          new Case(Filter.isNotNull("dst"), "dst IS NOT NULL"),
          new Case(Filter.greater("port", 53), "port > 53"),
          new Case(Filter.atLeast("port", 53), "port >= 53"),
          new Case(Filter.less("bytes", 100), "bytes < 100"),
          new Case(Filter.atMost("bytes", 100), "bytes <= 100"),
          new Case(Filter.greater("bytes", "18446744073709551614"), "id = 5"),
          new Case(Filter.equal("proto", "tcp"), "proto = 'tcp'"),
          new Case(Filter.equal("proto", "other"), "code IN (1, 47)"),
          new Case(Filter.notEqual("proto", "OTHER"), "proto <> 'other'"),
          new Case(Filter.equal("proto", 47), "code = 47"),
          new Case(Filter.less("proto", "tcp"), "proto < 'tcp'"),
          new Case(Filter.less("proto", 17), "code < 17"),
          new Case(Filter.equal("src", "2001:DB8:0::3"), "src = '2001:db8::3'"),
          new Case(Filter.equal("src", InetAddress.ofLiteral("10.0.1.7")), "src = '10.0.1.7'"),
          new Case(Filter.equal("dst", 167772161), "dst = '10.0.0.1'"),
          new Case(Filter.atLeast("dst", "10.0.3.0"), "dst LIKE '10.0.3.%'"),
          new Case(
              Filter.inNetwork("src", "10.0.1.0/24", "2001:db8::/32"),
              "(src LIKE '10.0.1.%' OR src LIKE '2001:%')"),
          new Case(Filter.inNetwork("dst", "2001:db8::/32"), "false"),
          new Case(Filter.equal("note", ""), "note = ''"),
          new Case(Filter.equal("note", "null"), "note = 'null'"),
          new Case(Filter.greater("note", "Zoë"), "note > 'Zoë'"),
          new Case(Filter.greater("price", new BigDecimal("4.5")), "price > 4.5"),
          new Case(Filter.less("timestamp", minute(3)), "timestamp < 1767225780"),
          new Case(
              Filter.atMost("seen", Oracle.START.plusNanos(1_001_000_000)),
              "seen <= '2026-01-01 00:00:01.001'"));

  @Test
  void eachFilterKeepsWhatSqlWould() {
    CASES.forEach(each -> assertSameIds(allFlows().where(each.filter), each.sql));
  }

  @Test
  void randomSubQueriesOverRandomWindowsGiveEachRecordOnce() {
    var random = new SplittableRandom(5);
    for (int round = 0; round < 40; round++) {
      Instant start = minute(0).plusMillis(random.nextInt(1_400_000));
      Instant end = start.plusMillis(random.nextInt(300_000));
      HdQuery query = HdQuery.of("flows").window(start, end);
      var alternatives = new StringJoiner(" OR ");
      for (int left = random.nextInt(1, 4); left > 0; left--) {
        Case first = CASES.get(random.nextInt(CASES.size()));
        Case second = CASES.get(random.nextInt(CASES.size()));
        query = query.orWhere(first.filter, second.filter);
        alternatives.add(first.sql + " AND " + second.sql);
      }
      Case last = CASES.get(random.nextInt(CASES.size()));
      assertSameIds(
          query.where(last.filter),
          "1000 * timestamp >= %d AND 1000 * timestamp < %d AND (%s) AND %s"
              .formatted(start.toEpochMilli(), end.toEpochMilli(), alternatives, last.sql));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "port, 70000",
    "port, 1.5",
    "port, ''",
    "port, null",
    "bytes, -1",
    "dst, 2001:db8::1",
    "src, example.org",
    "proto, sctp",
    "proto, 256",
    "price, 1.234",
    "timestamp, yesterday",
    "seen, 2026-01-01T00:00:00.000000001Z"
  })
  void aValueThatDoesNotFitIsNamed(String field, String value) {
    assertFails(
        ErrorCode.INVALID_REQUEST,
        "\"" + value + "\" does not fit " + field,
        () -> client.query(allFlows().where(Filter.equal(field, value))));
  }

  @Test
  void aQueryThatMakesNoSenseIsRefusedBeforeItIsSent() {
    Map.of(
            "acknowledge the full scan", HdQuery.of("flows").where(Filter.equal("port", 22)),
            "\"prot\" is not a field of flows", allFlows().where(Filter.equal("prot", 6)),
            "\"size\" is not a field of flows", allFlows().select("size"),
            "names a column twice", allFlows().select("id", "ID"),
            "holds no addresses", allFlows().where(Filter.inNetwork("port", "10.0.0.0/8")),
            "\"10.0.0.0/33\" is no network",
                allFlows().where(Filter.inNetwork("src", "10.0.0.0/33")),
            "can only be equal", allFlows().where(Filter.less("shape", "[1]")),
            "is no batch of flows", allFlows().batchIds(List.of(BatchId.of("run-7"))))
        .forEach(
            (words, query) ->
                assertFails(ErrorCode.INVALID_REQUEST, words, () -> client.query(query)));
    assertFails(ErrorCode.UNKNOWN_DATASET, "[flows]", () -> client.query(HdQuery.of("flow")));
    assertThat(clusters.dispatched).isEmpty();
  }

  private void assertSameIds(HdQuery query, String condition) {
    HdQuery sent = QueryJson.read(QueryJson.write(query.select("id")));
    assertThat(Oracle.sorted(Oracle.rows(client.query(sent))))
        .as(condition)
        .isEqualTo(Oracle.sorted(Oracle.rows("SELECT id FROM flows WHERE " + condition)));
  }
}
