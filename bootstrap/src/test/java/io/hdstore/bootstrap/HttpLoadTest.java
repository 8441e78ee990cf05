package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Web.assertError;
import static io.hdstore.bootstrap.Web.json;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.duckdb.generator.ParquetGenerator;
import io.hdstore.domain.query.QueryLifecycle;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.json.JsonMapper;

@Timeout(120)
class HttpLoadTest {
  @TempDir static Path folder;
  private static Product product;
  private static Web api;

  @BeforeAll
  static void start() throws Exception {
    product = new Product(folder.resolve("data"), "HD_SQL_HTTP_MAX_UPLOAD_MB", "1");
    api = product.api();
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void onlyAnIndexThatMustCountSecondsComparesWithATime() throws Exception {
    for (String type : List.of("uint32", "int64")) {
      api.post(
          "/v1/datasets",
          """
          {"id": "by_%1$s", "time_index_field": "t", "fields": [{"name": "t", "type": "%1$s"}]}
          """
              .formatted(type));
    }
    api.post("/v1/datasets/by_uint32/records", "t\n1000000000\n1700000000\n");
    api.post("/v1/datasets/by_int64/records", "t\n1000000000000\n1700000000000\n");

    assertThat(api.count("by_uint32 WHERE t > DATE '2020-01-01'")).isEqualTo(1);
    assertError(api.query("FROM by_int64 WHERE t > DATE '2020-01-01'"), 400, "invalid_statement");
  }

  @Test
  void theCatalogShowsACreatedDataset() throws Exception {
    product.create("shown");
    product.create("shown");

    assertThat(json(api.get("/v1/datasets")).findValuesAsString("id")).contains("shown");
    assertThat(json(api.get("/v1/datasets/shown")).at("/fields/1/type").asString())
        .isEqualTo("ipv6");
    String changed =
        Files.readString(Fixtures.SCHEMA).replace("events", "shown").replace("uint16", "uint32");
    assertError(api.post("/v1/datasets", changed), 409, "dataset_exists");
    assertError(api.post("/v1/datasets", "{\"id\": \"x\"}"), 400, "invalid_schema");
    assertError(api.get("/v1/datasets/missing"), 404, "unknown_dataset");
    assertError(api.post("/v1/datasets/missing/records", Fixtures.rows(1)), 404, "unknown_dataset");
  }

  @Test
  void takesEachFormat() throws Exception {
    String records = product.create("formats");
    String select = "SELECT 1700000000 AS timestamp, '::1' AS client, 1 AS port, 2 AS bytes";
    Path parquet = folder.resolve("one.parquet");
    ParquetGenerator.write("SELECT 1", select, parquet, new QueryLifecycle());
    String arrow = "application/vnd.apache.arrow.stream";
    var zipped = new ByteArrayOutputStream();
    try (var gzip = new GZIPOutputStream(zipped)) {
      gzip.write(Fixtures.rows(1).getBytes(UTF_8));
    }
    String line = "{\"timestamp\": 1700000000, \"client\": \"::1\", \"port\": 1, \"bytes\": 2}";
    String type = "Content-Type";

    assertThat(
            List.of(
                api.post(records, Fixtures.rows(1), type, "text/csv; charset=UTF-8"),
                api.post(records, zipped.toByteArray(), "Content-Encoding", "gzip"),
                api.post(records, line, type, "application/x-ndjson"),
                api.post(records, Files.readAllBytes(parquet), type, "application/x-parquet"),
                api.post(records, api.open(select, arrow).body().readAllBytes(), type, arrow)))
        .extracting(HttpResponse::body)
        .containsOnly("{\"records\":1}\n");
    assertThat(api.count("formats")).isEqualTo(5);
    assertError(api.post(records, line, type, "image/png"), 415, "unsupported_media_type");
    assertError(api.post(records, line, "Content-Encoding", "br"), 415, "unsupported_media_type");
  }

  @Test
  void onlyAKeyMakesARepeatAddNothing() throws Exception {
    String records = product.create("repeats");

    api.post(records, Fixtures.rows(3));
    api.post(records, Fixtures.rows(3));
    api.post(records, Fixtures.rows(3), "Idempotency-Key", "a");
    var retry = api.post(records, Fixtures.rows(3), "Idempotency-Key", "a");

    assertThat(retry.body()).isEqualTo("{\"records\":3,\"duplicate\":true}\n");
    assertThat(api.count("repeats")).isEqualTo(9);
  }

  @Test
  void oneBadRecordRefusesThemAll() throws Exception {
    var response =
        api.post(product.create("whole"), Fixtures.rows(3) + "1700000000,10.0.0.1,70000,1,,\n");

    assertThat(assertError(response, 400, "invalid_record")).contains("line 5", "70000", "port");
    assertThat(api.count("whole")).isZero();
  }

  @Test
  void anUploadThatBreaksOffAddsNothingAndLeavesNoFile() throws Exception {
    String head =
        "POST %s HTTP/1.1\r\nHost: localhost\r\nContent-Length: 900000\r\n\r\n"
            .formatted(product.create("cut"));

    try (Socket _ = api.sendRaw(head + Fixtures.rows(100))) {
      await().atMost(Duration.ofMinutes(1)).until(() -> spooled() == 1);
    }

    await().atMost(Duration.ofMinutes(1)).until(() -> spooled() == 0);
    assertThat(api.count("cut")).isZero();
  }

  @Test
  void refusesAnUploadOfUnknownLengthOnceItPassesTheLimit() throws Exception {
    byte[] body = Fixtures.rows(40_000).getBytes(UTF_8);
    var chunks = HttpRequest.BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body));

    var response = Web.send(api.request(product.create("large")).POST(chunks));

    assertThat(assertError(response, 413, "limit_exceeded")).contains("1 MiB");
    assertThat(api.count("large")).isZero();
  }

  @Test
  void aNamedFileIsReadOnlyForTheOwnerAndOnlyIfItIsTheOneMeant() throws Exception {
    String order =
        JsonMapper.shared()
            .writeValueAsString(
                Map.of(
                    "dataset", "x", "name", "x", "path", Fixtures.EVENTS + "", "stamp", "other"));
    List<String> contact = Files.readAllLines(folder.resolve("data/hdstore.contact"));
    Web owners = new Web(URI.create(contact.getFirst()));

    assertError(api.post("/v1/loads", order), 403, "forbidden");
    assertThat(owners.post("/v1/loads", order, "Authorization", "Bearer " + contact.get(1)).body())
        .isEqualTo("{\"send_content\":true}\n");
  }

  private static int spooled() {
    String[] names =
        folder
            .resolve("data/hdstore.scratch")
            .toFile()
            .list((in, name) -> name.startsWith("upload"));
    return names == null ? 0 : names.length;
  }
}
