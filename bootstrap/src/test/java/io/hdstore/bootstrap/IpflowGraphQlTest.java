package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.SampleTraffic.END;
import static io.hdstore.bootstrap.SampleTraffic.START;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import graphql.introspection.IntrospectionQuery;
import io.hdstore.adapters.web.graphql.GraphQlEndpoint;
import io.hdstore.adapters.web.graphql.ipflow.IpflowDoor;
import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.HttpListener;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.sql.ForwardingSession;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.text.ValueText;
import java.math.BigDecimal;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.graphql.client.ClientGraphQlResponse;
import org.springframework.graphql.client.HttpSyncGraphQlClient;
import org.springframework.http.HttpMethod;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Each answer, as a real client reads it, equals that of SQL which DuckDB works out alone. */
class IpflowGraphQlTest {
  private static final String PATH = "/graphql/ipflow";
  private static final long FROM = START + 1030;
  private static final long TO = END - 2000;
  private static final String FLOWS =
      " FROM ipflow WHERE timestamp >= " + FROM + " AND timestamp < " + TO + " ";
  private static final String LOG =
      "dataset: \"web-log\", from: %s, to: %s".formatted(START, START + 600);

  private static Product product;
  private static HttpSyncGraphQlClient client;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    product = new Product(folder.resolve("data"));
    SampleTraffic.load(product, folder);
    client = HttpSyncGraphQlClient.builder().url(product.api().url().resolve(PATH)).build();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {field: "proto", values: "udp"}                     | proto = 'udp'
          {field: "proto", values: [1, "udp"]}                | proto IN ('icmp', 'udp')
          {field: "port", values: 53}                         | port_src = 53 OR port_dst = 53
          {field: "port", test: NOT_IN, values: [53, 443]}    | port_src NOT IN (53, 443) AND port_dst NOT IN (53, 443)
          {field: "IP_SRC", values: ["10.0.0.0/24", "10.0.1.1"]} | ip_src BETWEEN '10.0.0.0' AND '10.0.0.255' OR ip_src = '10.0.1.1'
          {field: "ip_dst", test: NOT_IN, values: "::/0"}     | ip_dst::VARCHAR NOT LIKE '%:%'
          {field: "action", test: NOT_IN, values: "allow"}    | action IS DISTINCT FROM 'allow'
          {field: "action", values: [null, "deny"]}           | action IS DISTINCT FROM 'allow'
          {field: "action", test: NOT_IN, values: [null, "deny"]} | action = 'allow'
          {field: "bytes", test: GT, values: 44}, {field: "packets", test: LE, values: 3} | bytes > 44 AND packets <= 3
          {field: "bytes", test: LT, values: 900}, {field: "if_in", test: GE, values: 100} | bytes < 900 AND if_in >= 100
          {field: "proto", test: CONTAINS, values: "icmp"}    | proto LIKE '%icmp%'
          """)
  void filtersSelectWhatSqlDoes(String filters, String condition) throws Exception {
    JsonNode traffic =
        traffic(flows() + ", where: [" + filters + "]", "total flows: total(measure: \"flows\")");
    assertThat(List.of(texts(traffic.valueStream())))
        .isEqualTo(sql("SELECT sum(bytes), count(*)" + FLOWS + "AND (" + condition + ")"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          "ip_src"             | ip_src
          "proto", "port_dst"  | proto, port_dst
          "action"             | action
          "ip_dst/16/48"       | `network(ip_dst, 16, 48)::VARCHAR || if(ip_dst::VARCHAR LIKE '%:%', '/48', '/16')`
          """)
  void topGroupsAndTheirSeriesEqualSql(String by, String keys) throws Exception {
    JsonNode traffic =
        traffic(
            flows(),
            """
            top(by: [%1$s], limit: 2) { key sum bits: sum(measure: "bits") flows: sum(measure: "flows") }
            timeSeries(by: [%1$s], top: 2, step: 60) { times series { key sums } }
            """
                .formatted(by));
    String top = FLOWS + "GROUP BY " + keys + " ORDER BY sum(bytes) DESC LIMIT 2";
    assertThat(rows(traffic.get("top")))
        .isEqualTo(sql("SELECT " + keys + ", sum(bytes), 8 * sum(bytes), count(*)" + top));
    assertSeries(traffic.get("timeSeries"), "timestamp", keys, "bytes", FLOWS);
  }

  @ParameterizedTest
  @CsvSource({"size, 2", "cost, 2", "price, 5", "size, 100"})
  void aDatasetWithoutFlowsHasExactSeriesOfAwkwardKeys(String measure, int top) throws Exception {
    String fields =
        """
        timeSeries(measure: "%s", by: "path", top: %s, step: 60) { times series { key sums } }
        """
            .formatted(measure, top);
    JsonNode series = traffic(LOG, fields).get("timeSeries");
    assertThat(series.get("times")).hasSize(10);
    assertSeries(
        series, "floor(epoch(\"seen at\"))::BIGINT", "path", measure, " FROM \"web-log\" ");
  }

  @Test
  void namesWithQuotesAndLargeNumbersStayAsTheyAre() throws Exception {
    JsonNode traffic =
        traffic(
            LOG + ", where: {field: \"size\", test: GE, values: 18446744073709551613}",
            "top(by: [\"a \\\"quoted\\\" name\", \"cached\"], measure: \"size\") { key sum }");
    assertThat(rows(traffic.get("top")))
        .containsExactly(
            List.of("-1", "true", "18446744073709551615"),
            List.of("0", "false", "18446744073709551614"),
            List.of("1", "true", "18446744073709551613"));
  }

  @Test
  void bucketsOfADatetimeCountFrom1970WhateverTheStep() throws Exception {
    JsonNode sums =
        traffic(LOG, "timeSeries(step: 140) { all { sums } }").at("/timeSeries/all/sums");
    assertThat(sums.valueStream().map(sum -> List.of(sum.asString())).toList())
        .isEqualTo(
            sql(
                "SELECT count(*) FROM \"web-log\" GROUP BY epoch_us(\"seen at\") // 140000000 ORDER"
                    + " BY min(\"seen at\")"));
  }

  @Test
  void aRateCountsOnlyTheSecondsInTheWindow() {
    String window = "dataset: \"web-log\", from: %s, to: %s".formatted(START + 170, START + 310);
    JsonNode series = traffic(window, "timeSeries(step: 60) { series { rates } }");
    assertThat(series.at("/timeSeries/series/0/rates").valueStream().map(JsonNode::asDouble))
        .containsExactly(1.0, 1.0, 0.0, 1.0);
  }

  @ParameterizedTest
  @CsvSource({"bytes, sum(bytes), 3", "flows, count(*), 10", "bytes, sum(bytes), 500"})
  void conversationsEqualSql(String measure, String sum, int limit) throws Exception {
    String fields =
        "conversations(measure: \"%s\", limit: %s) { a b total aToB }".formatted(measure, limit);
    assertThat(rows(traffic(flows(), fields).get("conversations")))
        .isEqualTo(
            sql(
                """
                SELECT least(ip_src, ip_dst), greatest(ip_src, ip_dst), %1$s,
                  coalesce(%1$s FILTER (WHERE ip_src <= ip_dst), 0) %2$s
                GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT %3$s
                """
                    .formatted(sum, FLOWS, limit)));
  }

  @Test
  void thePercentileIsOfWholeBucketsAndCountsEmptyOnes() throws Exception {
    String expected =
        """
        SELECT quantile_disc(coalesce(total, 0) * 8 / 300, 0.95) FROM range(%s, %s) AS whole(bucket)
        LEFT JOIN (SELECT timestamp // 300 AS bucket, sum(bytes) AS total %s AND port_dst = 22 GROUP BY 1) USING (bucket)
        """
            .formatted(Math.ceilDiv(FROM, 300), TO / 300, FLOWS);
    JsonNode traffic =
        traffic(
            flows() + ", where: {field: \"port_dst\", values: 22}",
            "percentile(measure: \"bits\")");
    assertThat(traffic.get("percentile").asDouble())
        .isCloseTo(Double.parseDouble(sql(expected).getFirst().getFirst()), within(1e-9));
  }

  @Test
  void describesDatasetsAndReportsItsPruning() throws Exception {
    ClientGraphQlResponse response =
        client
            .document(
                "query($id: String!) { extent(dataset: $id) { from to records } datasets { id"
                    + " hasFlows } }")
            .variable("id", "web-log")
            .executeSync();
    JsonNode data = data(response);
    assertThat(texts(data.get("extent").valueStream()))
        .containsExactly("2026-09-06T02:00:00Z", "2026-09-06T02:10:00Z", "540");
    assertThat(rows(data.get("datasets")))
        .containsExactlyInAnyOrder(List.of("ipflow", "true"), List.of("web-log", "false"));
    assertThat(response.getExtensions()).containsKeys("notices", "stats");
    assertThat(
            data(client.document(IntrospectionQuery.INTROSPECTION_QUERY).executeSync()).toString())
        .contains("Conversation");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          { traffic(dataset: "none") { total } }                   | unknown_dataset | "none"
          { traffic { top(by: "x\\" FROM y --") { sum } } }        | invalid_request | has no field
          { traffic { top(by: "proto/24") { sum } } }              | invalid_request | address field
          { traffic { total(measure: "ip_src") } }                 | invalid_request | It has bytes, bits, flows
          { traffic(where: {field: "port", values: 1.5}) { total } } | invalid_request | not a whole number
          { traffic(where: {field: "proto", values: "tpc"}) { total } } | invalid_request | labels
          { traffic(from: 9, to: 3) { total } }                    | invalid_request | before its end
          { traffic(from: "noon") { total } }                      | invalid_request | Unix seconds
          { traffic { percentile(percent: 0) } }                   | invalid_request | above 0
          { traffic { nothing } }                                  | invalid_request | nothing
          { traffic {                                              | invalid_request | syntax
          { traffic(last: 86400) { timeSeries(step: 1) { step } } } | limit_exceeded | buckets
          { traffic { top(by: "proto", limit: 10001) { sum } } }   | limit_exceeded  | 10000
          """)
  void errorsCarryOurCodes(String document, String code, String words) {
    assertError(document, code, words);
  }

  @Test
  void refusesWhatIsTooCostlyDeepOrLarge() {
    assertError("{ traffic { " + aliases(21, "total") + " } }", "limit_exceeded", "limit is 20");
    assertError("{ " + aliases(1001, "now") + " }", "limit_exceeded", "1,000");
    String deep = "ofType { ".repeat(20) + "name" + " }".repeat(20);
    assertError("{ __type(name: \"Query\") { " + deep + " } }", "limit_exceeded", "depth");
    assertError("{ now }" + " ".repeat(300_000), "limit_exceeded", "characters");
    assertError(
        "{ traffic(last: 9000) { timeSeries(step: 1) { all { " + aliases(120, "rates") + " } } } }",
        "limit_exceeded",
        "values");
  }

  @Test
  void keepsOutOtherOriginsAndBodiesThatAreNoRequest() throws Exception {
    String body = "{\"query\": \"{ now }\"}";
    Web.assertError(
        product.api().post(PATH, body, "Origin", "http://example.com"), 403, "forbidden");
    Web.assertError(product.api().post(PATH, "{}"), 400, "invalid_request");
  }

  @Test
  void bothZerosAreOneGroupAndASumOfNothingRanksAsZero(@TempDir Path folder) throws Exception {
    try (Product own = new Product(folder.resolve("data"))) {
      own.api()
          .post(
              "/v1/datasets",
              """
              {"id": "signed", "time_index_field": "t", "fields": [
                {"name": "t", "type": "timestamp"}, {"name": "level", "type": "double"},
                {"name": "ip_src", "type": "ipv4"}, {"name": "ip_dst", "type": "ipv4"},
                {"name": "change", "type": "int64", "nullable": true},
                {"name": "wide", "type": "uint256"}]}
              """);
      own.api()
          .post(
              "/v1/datasets/signed/records",
              """
              {"t": 0, "level": 0.0, "wide": 1, "ip_src": "10.0.0.1", "ip_dst": "10.0.0.9", "change": -1}
              {"t": 60, "level": -0.0, "wide": 1, "ip_src": "10.0.0.1", "ip_dst": "10.0.0.9", "change": -1}
              {"t": 60, "level": 1.5, "wide": 1, "ip_src": "10.0.0.2", "ip_dst": "10.0.0.9", "change": null}
              """);
      String query =
          """
          { traffic(dataset: "signed", from: 0, to: 120) {
            timeSeries(by: "level", measure: "wide", step: 60) { series { key sums } }
            top(by: "ip_src", measure: "change", limit: 1) { key sum }
            conversations(measure: "change", limit: 1) { a total } } }
          """;
      String body = JsonMapper.shared().writeValueAsString(Map.of("query", query));
      JsonNode traffic = Web.json(own.api().post(PATH, body)).at("/data/traffic");
      assertThat(rows(traffic.at("/timeSeries/series")))
          .containsExactly(List.of("0", "1", "1"), List.of("1.5", "0", "1"));
      assertThat(rows(traffic.get("top"))).containsExactly(List.of("10.0.0.2", "0"));
      assertThat(rows(traffic.get("conversations"))).containsExactly(List.of("10.0.0.2", "0"));
    }
  }

  @Test
  void aSeriesThatTheCapOnRowsWouldCutIsAnError(@TempDir Path folder) throws Exception {
    try (Product capped = new Product(folder.resolve("data"), "HD_SQL_MAX_ROWS", "5")) {
      SampleTraffic.load(capped, folder);
      String query = "{ traffic(" + flows() + ") { timeSeries { step } } }";
      JsonNode answer = Web.json(capped.api().post(PATH, "{\"query\": \"" + query + "\"}"));
      assertThat(answer.at("/errors/0/extensions/code").asString()).isEqualTo("limit_exceeded");
    }
  }

  @Test
  void aClosedConnectionCancelsTheRunningStatement() throws Exception {
    var running = new CompletableFuture<QueryLifecycle>();
    SqlService stalling =
        identity ->
            new ForwardingSession(product.core().sql().openSession(identity)) {
              @Override
              public Result execute(String text, List<Parameter> values, QueryLifecycle lifecycle) {
                running.complete(lifecycle);
                await().until(() -> lifecycle.state() != QueryLifecycle.State.RUNNING);
                return super.execute(text, values, lifecycle);
              }
            };
    var door =
        new IpflowDoor(
            new Traffic(stalling, product.core().proxy(), ValueText::of), Clock.systemUTC());
    var address = new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);
    try (Workers workers = new Workers();
        HttpListener listener =
            new HttpListener(
                address,
                null,
                Access.forOwner("token"),
                new Routes()
                    .add(HttpMethod.POST, PATH, new GraphQlEndpoint(workers, door))
                    .build())) {
      String body = "{\"query\": \"{ traffic { total } }\"}";
      String head =
          String.join(
              "\r\n",
              "POST " + PATH + " HTTP/1.1",
              "Host: localhost",
              "Authorization: Bearer token",
              "Content-Length: " + body.length());
      Web web = new Web(URI.create("http://127.0.0.1:" + listener.address().getPort()));
      try (Socket _ = web.sendRaw(head + "\r\n\r\n" + body)) {
        assertThat(running.get().state()).isEqualTo(QueryLifecycle.State.RUNNING);
      }
      await().until(() -> running.get().state() == QueryLifecycle.State.CANCELLED);
    }
  }

  /** Compares every bucket of every series, and of the rest, with the sums by key. */
  private static void assertSeries(
      JsonNode answer, String seconds, String keys, String measure, String source)
      throws Exception {
    List<String> times = texts(answer.get("times").valueStream());
    Map<List<String>, List<BigDecimal>> actual = new HashMap<>();
    for (JsonNode series : answer.get("series")) {
      actual.put(
          series.get("key").isNull() ? null : texts(series.get("key").valueStream()),
          texts(series.get("sums").valueStream()).stream().map(IpflowGraphQlTest::number).toList());
    }
    Map<List<String>, List<BigDecimal>> expected = new HashMap<>();
    for (List<String> row :
        sql(
            "SELECT %s // 60 * 60, sum(%s), %s %s GROUP BY ALL"
                .formatted(seconds, measure, keys, source))) {
      List<String> key = row.subList(2, row.size());
      List<BigDecimal> sums =
          expected.computeIfAbsent(
              actual.containsKey(key) ? key : null,
              _ -> new ArrayList<>(Collections.nCopies(times.size(), BigDecimal.ZERO)));
      int bucket = times.indexOf(Instant.ofEpochSecond(Long.parseLong(row.get(0))).toString());
      sums.set(bucket, sums.get(bucket).add(new BigDecimal(row.get(1))).stripTrailingZeros());
    }
    assertThat(actual).hasSizeGreaterThan(2).isEqualTo(expected);
  }

  private static void assertError(String document, String code, String words) {
    var error = client.document(document).executeSync().getErrors().getFirst();
    assertThat(error.getMessage()).contains(words);
    assertThat(error.getExtensions()).as(error.getMessage()).containsEntry("code", code);
  }

  private static String flows() {
    return "from: " + FROM + ", to: " + TO;
  }

  private static String aliases(int count, String field) {
    return IntStream.range(0, count)
        .mapToObj(i -> "a" + i + ": " + field)
        .collect(Collectors.joining(" "));
  }

  private static JsonNode traffic(String arguments, String fields) {
    return data(client.document("{ traffic(" + arguments + ") { " + fields + " } }").executeSync())
        .get("traffic");
  }

  private static JsonNode data(ClientGraphQlResponse response) {
    assertThat(response.getErrors()).isEmpty();
    return JsonMapper.shared().valueToTree(response.getData());
  }

  private static List<List<String>> sql(String statement) throws Exception {
    HttpResponse<String> response = product.api().query("SET hd_pushdown = off; " + statement);
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return rows(Web.json(response).get("rows"));
  }

  /** Each row's values, with those of a key in line. */
  private static List<List<String>> rows(JsonNode rows) {
    return rows.valueStream()
        .map(
            row ->
                row.valueStream()
                    .flatMap(cell -> cell.isArray() ? cell.valueStream() : Stream.of(cell)))
        .map(IpflowGraphQlTest::texts)
        .toList();
  }

  private static List<String> texts(Stream<JsonNode> values) {
    return values.map(value -> value.isNull() ? null : value.asString()).toList();
  }

  private static BigDecimal number(String text) {
    return new BigDecimal(text).stripTrailingZeros();
  }
}
