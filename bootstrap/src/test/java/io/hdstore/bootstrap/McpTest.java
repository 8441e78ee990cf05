package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.SampleTraffic.MARKUP;
import static io.hdstore.bootstrap.SampleTraffic.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.modelcontextprotocol.client.McpClient;
import io.modelcontextprotocol.client.McpSyncClient;
import io.modelcontextprotocol.client.transport.HttpClientStreamableHttpTransport;
import io.modelcontextprotocol.client.transport.ServerParameters;
import io.modelcontextprotocol.client.transport.StdioClientTransport;
import io.modelcontextprotocol.json.McpJsonDefaults;
import io.modelcontextprotocol.modern.client.transport.HttpClientMcpTransport;
import io.modelcontextprotocol.spec.McpClientTransport;
import io.modelcontextprotocol.spec.McpSchema;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Each answer, as the SDK's client reads it, equals that of SQL which DuckDB works out alone. */
class McpTest {
  private static final String WINDOW =
      "\"from\": %s, \"to\": \"2026-09-06T04:00:00Z\"".formatted(START + 600);
  private static final String FLOWS =
      " FROM ipflow WHERE timestamp >= %s AND timestamp < %s ".formatted(START + 600, START + 7200);
  private static final String SESSION = "Mcp-Session-Id";
  private static final String CANCEL =
      "{\"jsonrpc\": \"2.0\", \"method\": \"notifications/cancelled\", \"params\": {\"requestId\":"
          + " 7}}";

  private static Product product;
  private static McpSyncClient client;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    product = new Product(folder.resolve("data"));
    SampleTraffic.load(product, folder);
    client =
        connect(HttpClientStreamableHttpTransport.builder(product.api().url().toString()).build());
  }

  @AfterAll
  static void stop() {
    client.close();
    product.close();
  }

  @Test
  void offersOnlyToolsThatRead() {
    assertThat(client.listTools().tools())
        .hasSize(6)
        .allMatch(tool -> tool.annotations().readOnlyHint() && tool.outputSchema() != null);
    assertThat(error("query", sql("DELETE FROM ipflow"))).contains("unsupported_statement");
  }

  @Test
  void describesDatasetsWellEnoughToAsk() throws Exception {
    assertThat(rows("list_datasets", "{}"))
        .contains(
            List.of(
                "web-log",
                "web-log",
                "time-indexed",
                "540",
                "2026-09-06T02:00:00Z",
                "2026-09-06T02:09:59Z"));
    for (String dataset : List.of("ipflow", "web-log")) {
      JsonNode described = call(client, "describe_dataset", "{\"dataset\": \"" + dataset + "\"}");
      assertThat(Cells.of(described.get("rows")).stream().map(List::getFirst))
          .isEqualTo(
              expected("DESCRIBE \"" + dataset + "\"").stream().map(List::getFirst).toList());
      assertThat(call(client, "query", sql(described.get("example").asString())).get("columns"))
          .hasSize(2);
    }
  }

  @Test
  void queriesAsSqlDoes() throws Exception {
    String grouped = "SELECT proto, count(*), sum(bytes) %s GROUP BY 1 ORDER BY 1";
    assertThat(rows("query", sql(grouped.formatted(FLOWS))))
        .isEqualTo(rows("query", sql(grouped.formatted("FROM ipflow"), WINDOW)))
        .isEqualTo(expected(grouped.formatted(FLOWS)));
    String log = "SELECT * FROM \"web-log\" WHERE \"seen at\" >= '2026-09-06' ORDER BY 1 LIMIT 50";
    JsonNode answer = call(client, "query", sql(log));
    assertThat(Cells.of(answer.get("rows")))
        .isEqualTo(expected(log))
        .anyMatch(row -> row.contains(MARKUP));
    assertThat(answer.at("/rows/0/3").stringValue()).isEqualTo("18446744073709551615");
    assertThat(rows("query", sql("SELECT count(*) FROM \"web-log\"", "\"to\": " + (START + 7))))
        .containsExactly(List.of("7"));
  }

  @Test
  void ranksAndSumsAsSqlDoes() throws Exception {
    String udp =
        "\"dataset\": \"ipflow\", \"where\": [{\"field\": \"proto\", \"values\": [17]}], " + WINDOW;
    assertThat(rows("top_n", "{" + udp + ", \"by\": [\"ip_src\", \"port_dst\"], \"limit\": 5}"))
        .hasSize(5)
        .isEqualTo(
            expected(
                "SELECT ip_src, port_dst, sum(bytes)"
                    + FLOWS
                    + "AND proto = 'udp' GROUP BY 1, 2 ORDER BY 3 DESC, 1, 2 LIMIT 5"));
    String series =
        "{\"dataset\": \"ipflow\", \"measure\": \"flows\", \"by\": [\"proto\"], \"top\": 1,"
            + " \"step\": 600, ";
    JsonNode answer = call(client, "time_series", series + WINDOW + "}");
    assertThat(answer.at("/columns/2/key/0").asString()).isEqualTo("tcp");
    assertThat(Cells.of(answer.get("rows")))
        .isEqualTo(
            expected(
                "SELECT strftime(to_timestamp(timestamp // 600 * 600), '%Y-%m-%dT%H:%M:%SZ'), 600,"
                    + " count(*) FILTER (proto = 'tcp'), count(*) FILTER (proto <> 'tcp')"
                    + FLOWS
                    + "GROUP BY 1 ORDER BY 1"));
  }

  @Test
  void theFirstRowIsTheFirstInTheDefaultWindow(@TempDir Path folder) throws Exception {
    long now = Instant.now().getEpochSecond();
    String notes =
        "time,note\n%d,old\n%d,recent\n%d,latest\n".formatted(now - 90_000, now - 600, now - 300);
    Path file = Files.writeString(folder.resolve("notes.csv"), notes);
    assertThat(Outcome.of("load", "notes", file, "--url", product.api().url()).status()).isZero();

    assertThat(rows("query", sql("SELECT arg_min(time, time) - %d FROM notes".formatted(now))))
        .containsExactly(List.of("-600"));
  }

  @Test
  void namesTheDefaultWindowAndAsksBeforeAFullScan() throws Exception {
    for (JsonNode answer :
        List.of(
            call(client, "query", sql("SELECT proto FROM ipflow GROUP BY 1")),
            call(client, "top_n", "{\"dataset\": \"ipflow\", \"by\": [\"proto\"]}"))) {
      assertThat(answer.get("rows")).isEmpty();
      assertThat(answer.at("/window/default").asBoolean()).isTrue();
      assertThat(answer.get("notices").toString())
          .contains("last hour of ipflow")
          .doesNotContain("all of");
    }
    String odd = "SELECT count(*) FROM ipflow WHERE timestamp % 2 = 1";
    assertThat(error("query", sql(odd))).contains("full scan of ipflow", "allow_full_scan");
    assertThat(error("query", sql("SELECT median(bytes) FROM ipflow WHERE timestamp < now()")))
        .contains("allow_full_scan");
    JsonNode allowed = call(client, "query", sql(odd, "\"allow_full_scan\": true"));
    assertThat(Cells.of(allowed.get("rows"))).isEqualTo(expected(odd));
    assertThat(allowed.get("notices").toString()).contains("was a full scan");
    String latest =
        "SELECT count(*) FROM ipflow WHERE timestamp > (SELECT max(timestamp) - 600 FROM ipflow)";
    assertThat(rows("query", sql(latest))).isEqualTo(expected(latest));
    assertThat(rows("query", sql("FROM flow_rates(ipflow, now() - INTERVAL 1 HOUR, now(), 1800)")))
        .hasSize(2);
    assertThat(rows("query", sql("SELECT * FROM ipflow LIMIT 3"))).hasSize(3);
  }

  @Test
  void capsRowsAndBytesAndSaysSo() {
    JsonNode exact = call(client, "query", sql("FROM range(100)"));
    assertThat(exact.get("truncated").asBoolean()).isFalse();
    JsonNode many = call(client, "query", sql("FROM range(1000000000000)", "\"max_rows\": 7"));
    assertThat(many.get("rows")).hasSize(7);
    JsonNode wide = call(client, "query", sql("SELECT repeat('x', 10000) FROM range(50)"));
    assertThat(wide.get("rows")).hasSize(6);
    assertThat(List.of(many, wide))
        .allMatch(
            it ->
                it.get("truncated").asBoolean() && it.get("notices").toString().contains("is cut"));
  }

  @Test
  void estimatesWithoutRunning() {
    assertThat(
            rows(
                "estimate_query",
                sql("SELECT sum(cost) FROM \"web-log\"", "\"allow_full_scan\": true")))
        .containsExactly(List.of("web-log", "1", "1", "540", "true"));
    assertThat(
            rows(
                "estimate_query",
                sql("SELECT sum(cost) FROM \"web-log\" WHERE cost > 1000", WINDOW)))
        .containsExactly(List.of("web-log", "1", "0", "0", "false"));
    assertThat(rows("estimate_query", sql(Fixtures.ENDLESS))).isEmpty();
    assertThat(error("estimate_query", sql("ANALYZE " + Fixtures.ENDLESS))).contains("ANALYZE");
  }

  @Test
  void errorsSayWhatToDo() throws Exception {
    assertThat(error("query", sql("FROM nowhere"))).contains("unknown_dataset", "list_datasets");
    assertThat(error("query", sql("SELECT byts FROM ipflow"))).contains("byts", "describe_dataset");
    assertThat(error("query", sql("SELECT 1", "\"from\": \"yesterday\""))).contains("Unix seconds");
    assertThat(error("query", sql("SELECT 1", "\"form\": 5"))).contains("form");
    assertThat(error("top_n", "{\"dataset\": \"ipflow\", \"by\": [\"1; DROP\"]}"))
        .contains("has no field");
    assertThat(product.api().post("/mcp", "{").body()).contains("-32700");
    assertThat(product.api().post("/mcp", "[]").body()).contains("-32600");
    assertThat(
            product
                .api()
                .post("/mcp", "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/call\"}")
                .body())
        .contains("-32602");
    assertThat(product.api().get("/mcp").statusCode()).isEqualTo(405);
    Web.assertError(
        product.api().post("/mcp", CANCEL, "Origin", "http://example.org"), 403, "forbidden");
  }

  @Test
  void servesTheRevisionThatHasNoHandshake() throws Exception {
    var modern =
        io.modelcontextprotocol.modern.client.McpClient.sync(
                HttpClientMcpTransport.builder(product.api().url().resolve("/mcp")).build())
            .build();
    assertThat(modern.discover().instructions()).contains("list_datasets");
    assertThat(modern.listTools().list().tools()).hasSize(6);
    String statement = "SELECT sum(bytes)" + FLOWS;
    Object answer =
        modern.tool("query").arguments(Map.of("sql", statement)).call().structuredContent();
    assertThat(Cells.of(JsonMapper.shared().valueToTree(answer).get("rows")))
        .isEqualTo(expected(statement));
    assertThat(modern.tool("query").arguments(Map.of("sql", "FROM nowhere")).call().isError())
        .isTrue();
  }

  @Test
  void onlyTheClientThatAskedCancels() throws Exception {
    var answer =
        new FutureTask<>(
            () -> product.api().post("/mcp", request(Fixtures.ENDLESS), SESSION, "one"));
    Thread.ofVirtual().start(answer);
    awaitRunning(1);
    product.api().post("/mcp", CANCEL, SESSION, "another");
    awaitRunning(1);
    assertThat(product.api().post("/mcp", CANCEL, SESSION, "one").statusCode()).isEqualTo(202);
    assertThat(answer.get().body()).contains("query_cancelled");
    awaitRunning(0);
  }

  @Test
  void aPipeCancelsThroughAServiceAndEndsWithItsInput() throws Exception {
    var keyboard = new PipedOutputStream();
    var input = new PipedInputStream(keyboard);
    var command =
        new FutureTask<>(() -> Outcome.with(Map.of(), input, "mcp", "--url", product.api().url()));
    Thread.ofPlatform().start(command);
    try (var lines = new PrintStream(keyboard, true, UTF_8)) {
      lines.println(request(Fixtures.ENDLESS));
      awaitRunning(1);
      lines.println(CANCEL);
      awaitRunning(0);
      lines.println("no JSON");
      lines.println(request("SELECT 6 * 7"));
    }
    Outcome outcome = command.get();
    assertThat(outcome.status()).as(outcome.err()).isZero();
    assertThat(outcome.out().lines()).hasSize(2);
    assertThat(outcome.out()).contains("-32700", "\"rows\":[[42]]");
  }

  @Test
  void aRealProcessLeavesItsFolderToLoadAndServe(@TempDir Path scratch) throws Exception {
    Path folder = Files.createDirectory(scratch.resolve("data"));
    List<String> words =
        new ArrayList<>(
            Program.java(scratch, System.getProperty("java.class.path"), Main.class.getName()));
    words.addAll(List.of("mcp", "--data", folder.toString()));
    var command = ServerParameters.builder(words.removeFirst()).args(words).build();
    try (McpSyncClient piped =
        connect(new StdioClientTransport(command, McpJsonDefaults.getMapper()))) {
      assertThat(call(piped, "list_datasets", "{}").get("rows")).isEmpty();
      Outcome load =
          Outcome.of(
              "load", "events", Fixtures.EVENTS, "--schema", Fixtures.SCHEMA, "--data", folder);
      assertThat(load.err()).doesNotContain("Waiting");
      String statement = "SELECT client, bytes, rule FROM events WHERE timestamp > 0 ORDER BY ALL";
      JsonNode fromFolder = call(piped, "query", sql(statement)).get("rows");
      try (Product served = new Product(folder)) {
        assertThat(call(piped, "query", sql(statement)).get("rows"))
            .isNotEmpty()
            .isEqualTo(fromFolder);
        assertThat(Cells.of(fromFolder)).isEqualTo(Cells.ofSql(served.api(), statement));
      }
    }
  }

  /** The client checks every answer against its tool's schema. */
  private static McpSyncClient connect(McpClientTransport transport) {
    Duration patience = Duration.ofMinutes(2);
    McpSyncClient connected =
        McpClient.sync(transport)
            .requestTimeout(patience)
            .initializationTimeout(patience)
            .enableCallToolSchemaCaching(true)
            .build();
    connected.initialize();
    connected.listTools();
    return connected;
  }

  private static McpSchema.CallToolResult send(McpSyncClient to, String tool, String arguments) {
    return to.callTool(
        McpSchema.CallToolRequest.builder(tool)
            .arguments(McpJsonDefaults.getMapper(), arguments)
            .build());
  }

  private static JsonNode call(McpSyncClient to, String tool, String arguments) {
    McpSchema.CallToolResult result = send(to, tool, arguments);
    assertThat(result.isError()).as(result.content().toString()).isFalse();
    return JsonMapper.shared().valueToTree(result.structuredContent());
  }

  private static List<List<String>> rows(String tool, String arguments) {
    return Cells.of(call(client, tool, arguments).get("rows"));
  }

  private static String error(String tool, String arguments) {
    McpSchema.CallToolResult result = send(client, tool, arguments);
    assertThat(result.isError()).as(result.content().toString()).isTrue();
    return result.content().toString();
  }

  private static String sql(String statement, String... more) {
    return Stream.concat(
            Stream.of("\"sql\": " + JsonMapper.shared().writeValueAsString(statement)),
            Stream.of(more))
        .collect(Collectors.joining(", ", "{", "}"));
  }

  private static String request(String statement) {
    return "{\"jsonrpc\": \"2.0\", \"id\": 7, \"method\": \"tools/call\", \"params\": {\"name\":"
        + " \"query\", \"arguments\": "
        + sql(statement)
        + "}}";
  }

  private static void awaitRunning(int count) {
    await()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(
            () ->
                assertThat(Web.json(product.api().get("/v1/queries")).get("queries"))
                    .hasSize(count));
  }

  private static List<List<String>> expected(String statement) throws Exception {
    return Cells.ofSql(product.api(), statement);
  }
}
