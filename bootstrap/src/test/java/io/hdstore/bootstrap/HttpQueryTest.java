package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Web.assertError;
import static io.hdstore.bootstrap.Web.json;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.io.OutputStream;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

@Timeout(120)
class HttpQueryTest {
  private static final String ARROW = "application/vnd.apache.arrow.stream";
  private static final String CANCELLED = "hdstore_query_seconds_count{outcome=\"cancelled\"}";

  private static Product product;
  private static Web api;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    product = new Product(folder);
    api = product.api();
    api.post(product.create("events"), Files.readString(Fixtures.EVENTS));
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void answersInJsonWhateverTheContentType() throws Exception {
    var response =
        api.query("SELECT client, port FROM events WHERE port = 0", "Content-Type", "nonsense");

    JsonNode answer = json(response);
    assertThat(answer.path("columns").toString())
        .isEqualTo(
            "[{\"name\":\"client\",\"type\":\"inet\"},{\"name\":\"port\",\"type\":\"integer\"}]");
    assertThat(answer.path("rows").toString()).isEqualTo("[[\"2001:db8::1\",0]]");
    assertThat(answer.path("notices").isArray()).isTrue();
    assertThat(answer.at("/stats/blocks").asLong()).isPositive();
    assertThat(response.headers().firstValue("Content-Length")).isPresent();
    assertThat(response.headers().allValues("X-Content-Type-Options")).containsExactly("nosniff");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          */*                                | application/json
          text/html, */*;q=0.8               | application/json
          */*, text/csv                      | text/csv;charset=utf-8
          application/json;q=0.5, text/plain | text/plain;charset=utf-8
          """)
  void choosesTheFormatByAccept(String accept, String type) throws Exception {
    assertThat(api.query("SELECT 1", "Accept", accept).headers().firstValue("Content-Type"))
        .contains(type);
  }

  @Test
  void streamsALargeResultAsArrow() throws Exception {
    long sum = 0;
    try (var allocator = new RootAllocator();
        var reader =
            new ArrowStreamReader(api.open("FROM range(2000000)", ARROW).body(), allocator)) {
      while (reader.loadNextBatch()) {
        var values = (BigIntVector) reader.getVectorSchemaRoot().getVector(0);
        sum += IntStream.range(0, values.getValueCount()).mapToLong(values::get).sum();
      }
    }
    assertThat(sum).isEqualTo(2_000_000L * 1_999_999 / 2);
  }

  @Test
  void runsSessionCommandsBeforeTheQueryAndForgetsThem() throws Exception {
    String query = "SELECT to_timestamp(0) AS t";

    assertThat(api.query("SET TimeZone = 'Asia/Tokyo'; " + query, "Accept", "text/csv").body())
        .isEqualTo("t\n1970-01-01 09:00:00+09\n");
    assertThat(api.query(query, "Accept", "text/csv").body())
        .isEqualTo("t\n1970-01-01 00:00:00+00\n");
    assertError(api.query("SELECT 1; SELECT 2"), 400, "unsupported_statement");
  }

  @Test
  void aFailureBeforeTheRowsHasItsStatusInEveryFormat() throws Exception {
    for (String accept : List.of("application/json", "text/csv", "text/plain", ARROW)) {
      assertError(
          api.query("SELECT rule::INT FROM events", "Accept", accept), 400, "evaluation_failed");
    }
    assertError(api.query("SET statement_timeout = 50; " + Fixtures.ENDLESS), 504, "query_timeout");
  }

  @ParameterizedTest
  @ValueSource(strings = {"application/json", "text/csv", ARROW})
  void aLaterFailureBreaksTheResponse(String accept) throws Exception {
    var response = api.open(Fixtures.FAILS_LATE, accept);

    assertThat(response.statusCode()).isEqualTo(200);
    assertThatThrownBy(() -> response.body().transferTo(OutputStream.nullOutputStream()))
        .isInstanceOf(IOException.class);
  }

  @Test
  void closingTheConnectionCancelsAQueryThatHasSentNothing() throws Exception {
    double before = product.health().metric(CANCELLED);

    try (Socket _ = api.sendRawQuery(Fixtures.ENDLESS)) {
      await().atMost(Duration.ofMinutes(1)).until(() -> workersIn("QueryResult") > 0);
    }

    await().atMost(Duration.ofMinutes(1)).until(() -> workersIn("Queries") == 0);
    assertThat(product.health().metric(CANCELLED)).isEqualTo(before + 1);
  }

  @Test
  void aReaderThatStallsHoldsTheQueryBackUntilItGoes() throws Exception {
    try (Socket _ = api.sendRawQuery("FROM range(1000000000000)")) {
      await().atMost(Duration.ofMinutes(1)).until(() -> workersIn("DefaultPromise") == 1);
      assertThat(api.count("events")).isEqualTo(4);
    }

    await().atMost(Duration.ofMinutes(1)).until(() -> workersIn("Queries") == 0);
  }

  @Test
  void everyBadRequestHasTheErrorBody() throws Exception {
    for (String body : List.of("", "SELECT 1", "[]", "{\"sql\": 1}", "{\"sql\": \"\"} x")) {
      assertError(api.post("/v1/query", body), 400, "invalid_request");
    }
    assertError(api.query(" ; "), 400, "invalid_statement");
    assertError(api.query("SELECT 1", "Accept", "image/png"), 406, "not_acceptable");
    assertError(api.get("/v2/query"), 404, "not_found");
    assertError(api.get("/v1/query"), 405, "method_not_allowed");
    assertThat(api.get("/v1/query").headers().firstValue("Allow")).contains("POST");
    assertError(product.health().get("/v1/datasets"), 404, "not_found");
    assertThat(api.exchangeRaw("GET /%zz HTTP/1.1\r\nHost: localhost"))
        .startsWith("HTTP/1.1 400")
        .contains("\"invalid_request\"");
  }

  @Test
  void refusesABodyPastItsLimitBeforeReadingIt() throws Exception {
    assertThat(
            api.exchangeRaw(
                "POST /v1/query HTTP/1.1\r\nHost: localhost\r\nContent-Length: 8388609"))
        .startsWith("HTTP/1.1 413")
        .contains("8 MiB");
  }

  @Test
  void reportsHealthAndCountsTheWork() throws Exception {
    Web health = product.health();
    String completed = "hdstore_query_seconds_count{outcome=\"completed\"}";
    String skipped = "hdstore_blocks_skipped_total{by=\"window\"}";
    double queries = health.metric(completed);
    double skippedBlocks = health.metric(skipped);
    double scannedBlocks = health.metric("hdstore_blocks_scanned_total");

    api.query("SELECT * FROM events WHERE timestamp < 5");
    api.query("SELECT * FROM events");

    assertThat(health.get("/health").statusCode()).isEqualTo(200);
    assertThat(health.metric(completed)).isEqualTo(queries + 2);
    assertThat(health.metric(skipped)).isGreaterThan(skippedBlocks);
    assertThat(health.metric("hdstore_blocks_scanned_total")).isGreaterThan(scannedBlocks);
    assertThat(health.metric("hdstore_records_written_total")).isEqualTo(4);
    assertThat(health.get("/metrics").body()).contains("jvm_memory_used_bytes");
  }

  /** How many request threads are inside a class with this word in its name. */
  private static long workersIn(String word) {
    return Thread.getAllStackTraces().entrySet().stream()
        .filter(thread -> thread.getKey().getName().startsWith("http-"))
        .filter(
            thread ->
                Arrays.stream(thread.getValue())
                    .anyMatch(frame -> frame.getClassName().contains(word)))
        .count();
  }
}
