package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Web.assertError;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class HttpAccessTest {
  @TempDir Path folder;

  @Test
  void aPageOnAnotherOriginGetsNothing() throws Exception {
    try (Product product = new Product(folder)) {
      for (Web web : List.of(product.api(), product.health())) {
        for (String origin : List.of("https://site.example", "http://127.0.0.1:1", "null")) {
          var response = web.query("SELECT 1", "Origin", origin);
          assertError(response, 403, "forbidden");
          assertThat(response.headers().firstValue("Access-Control-Allow-Origin")).isEmpty();
        }
        assertError(web.get("/metrics", "Sec-Fetch-Site", "cross-site"), 403, "forbidden");
        assertError(web.get("/metrics", "Sec-Fetch-Site", "same-site"), 403, "forbidden");
      }
      Web api = product.api();
      assertThat(
              api.query("SELECT 1", "Origin", api.url() + "", "Sec-Fetch-Site", "same-origin")
                  .statusCode())
          .isEqualTo(200);
    }
  }

  @Test
  void withoutAPasswordOnlyFixedHostNamesAreAnswered() throws Exception {
    try (Product product = new Product(folder)) {
      String request = "GET /v1/datasets HTTP/1.1\r\nHost: ";
      for (String host :
          List.of("site.example", "127.0.0.1.site.example:80", "localhost.example")) {
        assertThat(product.api().exchangeRaw(request + host)).startsWith("HTTP/1.1 403");
      }
      for (String host : List.of("localhost:8081", "127.0.0.1", "[::1]:80")) {
        assertThat(product.api().exchangeRaw(request + host)).startsWith("HTTP/1.1 200");
      }
    }
  }

  @Test
  void aPasswordGuardsAllButTheHealthCheck() throws Exception {
    String file = Files.writeString(folder.resolve("password"), "open:sesame\n").toString();
    String basic = "Basic " + Base64.getEncoder().encodeToString("me:open:sesame".getBytes(UTF_8));
    try (Product product =
        new Product(
            folder.resolve("data"),
            "HD_SQL_HTTP_PASSWORD_FILE",
            file,
            "HD_SQL_HEALTH_PASSWORD_FILE",
            file)) {
      Web api = product.api();
      for (String wrong : List.of("", "Bearer open", "Basic !", "open:sesame")) {
        assertError(api.query("SELECT 1", "Authorization", wrong), 401, "unauthenticated");
      }
      for (String right : List.of("Bearer open:sesame", basic)) {
        assertThat(api.query("SELECT 1", "Authorization", right).statusCode()).isEqualTo(200);
      }
      assertError(product.health().get("/metrics"), 401, "unauthenticated");
      assertThat(product.health().get("/health").statusCode()).isEqualTo(200);

      Object[] command = {"sql", "SELECT 1", "--url", api.url()};
      assertThat(Outcome.of("load", "events", Fixtures.EVENTS, "--url", api.url()).err())
          .contains("HD_SQL_HTTP_PASSWORD_FILE");
      assertThat(Outcome.of(command).err()).contains("HD_SQL_HTTP_PASSWORD_FILE");
      assertThat(Outcome.with(Map.of("HD_SQL_HTTP_PASSWORD_FILE", file), "", command).status())
          .isZero();
    }
  }

  @Test
  void theOwnersListenerNeedsTheTokenThatOnlyTheOwnerCanRead() throws Exception {
    try (Product _ = new Product(folder)) {
      Path contact = folder.resolve("hdstore.contact");
      Web owners = new Web(URI.create(Files.readAllLines(contact).getFirst()));

      assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(contact)))
          .isEqualTo("rw-------");
      assertError(owners.query("SELECT 1"), 401, "unauthenticated");
    }
  }
}
