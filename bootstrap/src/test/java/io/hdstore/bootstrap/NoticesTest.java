package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** The operator's settings, and the notices that tell users of them. */
@Timeout(120)
class NoticesTest {
  @TempDir Path folder;

  @Test
  void anUnboundedReadAndAConditionThatIsNotPushedAreToldOnEveryDoor() throws Exception {
    String sql = "SELECT port FROM events WHERE md5(rule) < 'b'";
    try (Product product = withEvents();
        Connection postgres =
            DriverManager.getConnection("jdbc:" + product.url(Door.PGWIRE), "ann", "");
        Statement statement = postgres.createStatement();
        FlightSqlClient flight = new Doors(product).flights().client()) {
      List<String> notices = notices(ask(product, sql));
      assertThat(notices).hasSize(2);
      assertThat(notices.getFirst()).contains("timestamp", "all of events");
      assertThat(notices.getLast()).contains("Not pushed down", "md5(");
      statement.execute(sql);
      assertThat(
              List.of(
                  statement.getWarnings().getMessage(),
                  statement.getWarnings().getNextWarning().getMessage()))
          .isEqualTo(notices);
      assertThat(flight.execute(sql).getSchemaOptional().orElseThrow().getCustomMetadata())
          .containsEntry("notices", String.join("\n", notices));

      for (String quiet :
          List.of(
              "SELECT * FROM events WHERE timestamp > 5 AND port = 1",
              "SELECT * FROM events LIMIT 1",
              "DESCRIBE events",
              "SELECT 1")) {
        assertThat(notices(ask(product, quiet))).as(quiet).isEmpty();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"true", "false"})
  void theLookBackNarrowsOnlyAStatementWithNoConditionOnTime(String pushdown) throws Exception {
    try (Product product =
        withEvents("HD_SQL_DEFAULT_LOOKBACK_SEC", "3600", "HD_SQL_PUSHDOWN_ENABLED", pushdown)) {
      product
          .api()
          .post(
              "/v1/datasets/events/records",
              Fixtures.HEADER + Instant.now().getEpochSecond() + ",10.0.0.1,443,1,,\n");
      for (String source :
          List.of(
              "events",
              "events WHERE port = 443",
              "events a JOIN events b USING (port)",
              "range(5) t(i) WHERE i < (SELECT count(*) FROM events)")) {
        JsonNode answer = ask(product, "SELECT count(*) FROM " + source);
        assertThat(answer.at("/rows/0/0").asInt()).as(source).isEqualTo(1);
        assertThat(notices(answer))
            .as(source)
            .singleElement()
            .asString()
            .contains("last 3600 seconds");
      }
      for (String source :
          List.of(
              "events WHERE timestamp > 0",
              "events e WHERE md5(e.TIMESTAMP::TEXT) <> ''",
              "(SELECT timestamp + 1 AS t FROM events) WHERE t > 0")) {
        assertThat(ask(product, "SELECT count(*) FROM " + source).at("/rows/0/0").asInt())
            .as(source)
            .isEqualTo(5);
      }
    }
  }

  @Test
  void theRowCapIsToldOnlyWhenItCuts() throws Exception {
    try (Product product = withEvents("HD_SQL_MAX_ROWS", "3", "HD_SQL_QUERY_QOS", "200")) {
      String sql = "SELECT port FROM events WHERE timestamp > 0 ORDER BY timestamp";
      JsonNode cut = ask(product, sql);
      assertThat(cut.path("rows").toString()).isEqualTo("[[443],[65535],[0]]");
      assertThat(notices(cut)).singleElement().asString().contains("first 3 rows");
      JsonNode whole = ask(product, sql + " LIMIT 3");
      assertThat(whole.path("rows")).isEqualTo(cut.path("rows"));
      assertThat(notices(whole)).isEmpty();
      assertThat(ask(product, "SELECT * FROM information_schema.columns").path("rows")).hasSize(6);
    }
  }

  @Test
  void anInferredSchemaTakesTheSettingsInterval() throws Exception {
    Outcome.with(
        Map.of("HD_TIME_INDEX_INTERVAL", "300"),
        "",
        "load",
        "events",
        Fixtures.EVENTS,
        "--data",
        folder);
    try (Product product = new Product(folder)) {
      assertThat(
              Web.json(product.api().get("/v1/datasets/events"))
                  .path("time_index_interval")
                  .asInt())
          .isEqualTo(300);
    }
  }

  @Test
  void aTextThatIsNoLabelOfItsFieldIsNamed() throws Exception {
    try (Product product = new Product(folder)) {
      product
          .api()
          .post("/v1/datasets", Files.readString(Fixtures.EVENTS.resolveSibling("kinds.json")));
      String flows = "SELECT * FROM kinds WHERE proto IN (%s) LIMIT 1";

      assertThat(notices(ask(product, flows.formatted("'tcp', 'tpc'"))))
          .singleElement()
          .asString()
          .startsWith("\"tpc\" is no label");
      assertThat(notices(ask(product, flows.formatted("'TCP', '6', 'other'")))).isEmpty();
    }
  }

  @Test
  void aClustersSettingIsRefused() {
    Outcome outcome =
        Outcome.with(
            Map.of("HD_PROXY_ENDPOINT", "https://127.0.0.1:1"),
            "",
            "sql",
            "SELECT 1",
            "--data",
            folder);
    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).contains("HD_PROXY_ENDPOINT", "--url");
  }

  private Product withEvents(String... settings) throws Exception {
    Product product = new Product(folder, settings);
    product.api().post(product.create("events"), Files.readString(Fixtures.EVENTS));
    return product;
  }

  private static JsonNode ask(Product product, String sql) throws Exception {
    JsonNode answer = Web.json(product.api().query(sql));
    assertThat(answer.has("rows")).as(answer.toString()).isTrue();
    return answer;
  }

  private static List<String> notices(JsonNode answer) {
    return answer.path("notices").valueStream().map(JsonNode::asString).toList();
  }
}
