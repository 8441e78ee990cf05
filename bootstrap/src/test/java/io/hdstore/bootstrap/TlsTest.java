package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.bootstrap.settings.Tls;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.net.ssl.SSLContext;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

@Timeout(120)
class TlsTest {
  @TempDir static Path folder;
  private static Certificate certificate;
  private static Product product;
  private static String token;

  @BeforeAll
  static void start() throws Exception {
    certificate = Certificate.in(folder, "RSA");
    token = Outcome.of("user", "token", "ann", "--data", folder.resolve("data")).out().strip();
    product = new Product(folder.resolve("data"), certificate.settings());
  }

  @AfterAll
  static void stop() {
    product.close();
  }

  @Test
  void aCertificateNearItsEndOrPastItGivesANotice() {
    Tls tls = Settings.of(Fixtures.freePorts(certificate.settings())).tls().orElseThrow();
    Instant now = Instant.now();

    // keytool's certificates last 90 days.
    assertThat(tls.notice(now.plus(Duration.ofDays(75)))).isEmpty();
    assertThat(tls.notice(now.plus(Duration.ofDays(77))).orElseThrow()).contains("expires at");
    assertThat(tls.notice(now.plus(Duration.ofDays(91))).orElseThrow()).contains("expired at");
  }

  @Test
  void postgresCarriesLargeMessagesBothWays() throws SQLException {
    String text = "x".repeat(300_000);
    assertThat(Flights.value(postgres(), "SELECT repeat('" + text + "', 20)"))
        .isEqualTo(text.repeat(20));
  }

  @Test
  void postgresStopsTheQueryOfAClientThatHasGone() throws Exception {
    try (Connection connection = postgres();
        Statement statement = connection.createStatement()) {
      connection.setNetworkTimeout(Runnable::run, 500);
      assertThatThrownBy(() -> statement.executeQuery(Fixtures.ENDLESS))
          .isInstanceOf(SQLException.class);
    }
    await()
        .until(
            () ->
                https(Door.HEALTH, "/metrics")
                    .body()
                    .matches("(?s).*count\\{outcome=\"cancelled\"} 1\n.*"));
  }

  @Test
  void flightSpeaksOnlyTls() throws Exception {
    URI url = product.url(Door.FLIGHTSQL);
    Flights flights = new Flights(url);
    assertThat(
            Flights.value(
                flights.jdbc("token", token, "tlsRootCerts", certificate.file() + ""), "SELECT 1"))
        .isEqualTo("1");
    try (InputStream authority = Files.newInputStream(certificate.file());
        var database =
            flights.adbc(
                Map.of(
                    "username",
                    "ann",
                    "password",
                    token,
                    "adbc.flight.sql.client_option.tls_root_certs",
                    authority));
        var connection = database.connect()) {
      assertThat(Flights.rows(connection, "SELECT 1")).containsExactly("1");
    }
    try (FlightSqlClient plain = new Flights(URI.create("grpc://" + url.getAuthority())).client()) {
      Flights.assertFails(() -> plain.execute("SELECT 1"), FlightStatusCode.UNAVAILABLE, "");
    }
  }

  @Test
  void httpSpeaksOnlyTls() throws Exception {
    assertThat(https(Door.HTTP, "/v1/datasets").statusCode()).isEqualTo(200);
    URI url = product.url(Door.HTTP);
    assertThatThrownBy(
            () -> new Web(URI.create("http://" + url.getAuthority())).get("/v1/datasets"))
        .isInstanceOf(IOException.class);

    var settings =
        new HashMap<>(
            Map.of(
                "HD_SQL_HTTP_PASSWORD_FILE",
                Files.writeString(folder.resolve("token"), token) + ""));
    assertThat(Outcome.with(settings, "", "sql", "SELECT 1", "--url", url).err())
        .contains("unknown authority", "HD_TLS_CA_FILE");
    settings.put("HD_TLS_CA_FILE", certificate.file().toString());
    assertThat(Outcome.with(settings, "", "sql", "SELECT 1", "--url", url).status()).isZero();
  }

  @Test
  void filesThatCannotServeAreNamedAndNotQuoted() throws Exception {
    String cert = certificate.file().toString();
    String otherKey = Certificate.in(folder, "RSA").key().toString();
    for (String key : List.of("", cert, otherKey, Files.readString(certificate.key()))) {
      assertThatThrownBy(Settings.of(Map.of("HD_TLS_CERT_FILE", cert, "HD_TLS_KEY_FILE", key))::tls)
          .hasMessageStartingWith("Cannot use HD_TLS_KEY_FILE")
          .hasMessageNotContaining("BEGIN");
    }
  }

  private static Connection postgres() throws SQLException {
    return DriverManager.getConnection(
        "jdbc:"
            + product.url(Door.PGWIRE)
            + "?sslmode=verify-full&sslrootcert="
            + certificate.file(),
        "ann",
        token);
  }

  private static HttpResponse<String> https(Door door, String path) throws Exception {
    SSLContext trust =
        Settings.of(Map.of("HD_TLS_CA_FILE", certificate.file() + "")).trust().orElseThrow();
    try (HttpClient client = HttpClient.newBuilder().sslContext(trust).build()) {
      return client.send(
          HttpRequest.newBuilder(product.url(door).resolve(path))
              .header("Authorization", "Bearer " + token)
              .build(),
          HttpResponse.BodyHandlers.ofString());
    }
  }
}
