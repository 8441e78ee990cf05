package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Door;
import java.net.URI;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.Statement;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Statements of every door are listed while they run, and their users and the owner stop them. */
class RunningQueriesTest {
  static final String ENDLESS = "SELECT count(*) FROM range(1000000000000) WHERE hash(range) = 7";
  private static final String USER_HEADER = "X-Forwarded-User";

  private static List<String> ownerContact;
  private static Product product;

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    product = new Product(folder, "HD_GATEWAY_NETWORKS", "127.0.0.1");
    ownerContact = Files.readAllLines(folder.resolve("hdstore.contact"));
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aUserSeesAndCancelsOnlyTheirOwnOnAnyDoor() throws Exception {
    String url = "jdbc:" + product.url(Door.PGWIRE) + "?sslmode=disable";
    try (Connection connection = DriverManager.getConnection(url, "ann", "");
        Statement statement = connection.createStatement()) {
      Future<Boolean> answer = inBackground(() -> statement.execute(ENDLESS));
      JsonNode query = awaitQuery(product.api(), USER_HEADER, "ann");
      assertThat(query.get("door").asString()).isEqualTo("postgres");
      assertThat(query.get("statement").asString()).isEqualTo(ENDLESS);

      assertThat(queries(product.api(), USER_HEADER, "bob")).isEmpty();
      Web.assertError(cancel(product.api(), query, USER_HEADER, "bob"), 404, "not_found");
      assertThat(queries(owner(), ownerLogin())).hasSize(1);

      assertThat(cancel(product.api(), query, USER_HEADER, "ann").statusCode()).isEqualTo(200);
      assertThatThrownBy(answer::get).hasMessageContaining("cancelled");
      assertThat(queries(owner(), ownerLogin())).isEmpty();
    }
  }

  @Test
  void theOwnerCancelsAnyones() throws Exception {
    Future<HttpResponse<String>> answer = inBackground(() -> product.api().query(ENDLESS));
    JsonNode query = awaitQuery(owner(), ownerLogin());
    assertThat(query.get("user").asString()).isEqualTo("anonymous");
    cancel(owner(), query, ownerLogin());
    Web.assertError(answer.get(), 499, "query_cancelled");
  }

  @Test
  void oneProcessShowsItself() throws Exception {
    JsonNode answer = Web.json(product.api().get("/v1/nodes"));
    assertThat(answer.get("nodes")).hasSize(1);
    assertThat(answer.at("/self/doors").valueStream().map(JsonNode::asString))
        .contains(product.url(Door.PGWIRE).toString());
    assertThat(answer.at("/self/store/free_bytes").asLong()).isPositive();
  }

  private static Web owner() {
    return new Web(URI.create(ownerContact.getFirst()));
  }

  private static String[] ownerLogin() {
    return new String[] {"Authorization", "Bearer " + ownerContact.get(1)};
  }

  private static JsonNode queries(Web web, String... login) throws Exception {
    return Web.json(web.get("/v1/queries", login)).get("queries");
  }

  private static JsonNode awaitQuery(Web web, String... login) {
    return await()
        .until(() -> queries(web, login), list -> list.toString().contains(ENDLESS))
        .get(0);
  }

  private static HttpResponse<String> cancel(Web web, JsonNode query, String... login)
      throws Exception {
    return Web.send(web.request("/v1/queries/" + query.get("id").asLong(), login).DELETE());
  }

  private static <T> Future<T> inBackground(Callable<T> work) {
    var task = new FutureTask<>(work);
    Thread.ofVirtual().start(task);
    return task;
  }
}
