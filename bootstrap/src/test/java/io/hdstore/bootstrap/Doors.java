package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.bootstrap.settings.Door;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.Base64;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightCallHeaders;
import org.apache.arrow.flight.HeaderCallOption;

/** Logs in to each door of a service with a real client. */
record Doors(Product product) {
  static final Set<Door> ALL = Set.of(Door.values());

  /** The doors that answer these credentials. Any other must refuse them as wrong. */
  Set<Door> open(String user, String secret) throws Exception {
    Set<Door> open = new HashSet<>();
    try {
      Flights.value(
          DriverManager.getConnection("jdbc:" + product.url(Door.PGWIRE), user, secret),
          "SELECT 1");
      open.add(Door.PGWIRE);
    } catch (SQLException refused) {
      assertThat(refused.getSQLState()).isEqualTo("28P01");
      assertThat(refused.getMessage()).doesNotContain(secret);
    }
    try {
      Flights.value(flights().jdbc("user", user, "password", secret), "SELECT 1");
      open.add(Door.FLIGHTSQL);
    } catch (SQLException refused) {
      assertThat((Throwable) refused).hasStackTraceContaining("UNAUTHENTICATED");
    }
    String header = basicHeader(user, secret);
    Map.of(
            Door.HTTP, product.api().query("SELECT 1", "Authorization", header),
            Door.HEALTH, product.health().get("/metrics", "Authorization", header))
        .forEach(
            (door, response) -> {
              if (response.statusCode() == 200) {
                open.add(door);
              } else {
                assertThat(Web.assertError(response, 401, "unauthenticated"))
                    .doesNotContain(secret);
              }
            });
    return open;
  }

  Flights flights() {
    return new Flights(product.url(Door.FLIGHTSQL));
  }

  static String basicHeader(String user, String secret) {
    return "Basic " + Base64.getEncoder().encodeToString((user + ":" + secret).getBytes(UTF_8));
  }

  static CallOption basic(String user, String secret) {
    return header("authorization", basicHeader(user, secret));
  }

  static CallOption header(String name, String value) {
    FlightCallHeaders headers = new FlightCallHeaders();
    headers.insert(name, value);
    return new HeaderCallOption(headers);
  }
}
