package io.hdstore.bootstrap;

import static io.hdstore.bootstrap.Flights.assertFails;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.bootstrap.settings.Door;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.postgresql.PGConnection;

@Timeout(120)
class UsersTest {
  private static final String PASSWORD = "sésame: ouvre-toi";

  @TempDir Path folder;

  @Test
  void changesToUsersTakeEffectOnEveryDoorOfARunningService() throws Exception {
    try (Product product = new Product(folder)) {
      Doors doors = new Doors(product);
      assertThat(doors.open("anyone", "anything")).isEqualTo(Doors.ALL);

      assertThat(user(PASSWORD + "\n", "add", "ann").status()).isZero();
      assertThat(doors.open("anyone", "anything")).isEmpty();
      assertThat(doors.open("ann", PASSWORD)).isEqualTo(Doors.ALL);
      assertThat(doors.open("ann", PASSWORD + "!")).isEmpty();
      assertThat(doors.open("bob", PASSWORD)).isEmpty();
      Web.assertError(product.api().query("SELECT 1"), 401, "unauthenticated");
      assertThat(product.health().get("/health").statusCode()).isEqualTo(200);

      Connection earlier = doors.flights().jdbc("user", "ann", "password", PASSWORD);
      user("another password", "password", "ann");
      assertThatThrownBy(() -> Flights.value(earlier, "SELECT 1"))
          .hasStackTraceContaining("lapsed");
      assertThat(doors.open("ann", PASSWORD)).isEmpty();
      assertThat(doors.open("ann", "another password")).isEqualTo(Doors.ALL);

      assertThat(user("", "remove", "ann").err()).contains("No user is left");
      assertThat(doors.open("anyone", "anything")).isEqualTo(Doors.ALL);
    }
  }

  @Test
  void aTokenServesOnEveryDoorUntilItIsRevoked() throws Exception {
    String token = user("", "token", "robot.1").out().strip();
    try (Product product = new Product(folder)) {
      Doors doors = new Doors(product);
      assertThat(doors.open("robot.1", token)).isEqualTo(Doors.ALL);
      assertThat(product.api().query("SELECT 1", "Authorization", "Bearer " + token).statusCode())
          .isEqualTo(200);
      assertThat(Flights.value(doors.flights().jdbc("token", token), "SELECT 1")).isEqualTo("1");
      assertThat(user("", "list").out()).isEqualTo("robot.1: token\n");

      user("", "revoke", "robot.1");
      assertThat(doors.open("robot.1", token)).isEmpty();
    }
  }

  @Test
  void aSessionEndsWithItsUserAndOthersGoOn() throws Exception {
    user(PASSWORD, "add", "ann");
    user(PASSWORD, "add", "bob");
    try (Product product = new Product(folder);
        Connection ann =
            DriverManager.getConnection("jdbc:" + product.url(Door.PGWIRE), "ann", PASSWORD);
        Connection bob =
            DriverManager.getConnection("jdbc:" + product.url(Door.PGWIRE), "bob", PASSWORD)) {
      user("", "remove", "ann");

      await().until(() -> !ann.isValid(10));
      String number = "" + bob.unwrap(PGConnection.class).getBackendPID();
      assertThat(Flights.value(bob, "SELECT pg_backend_pid()")).isEqualTo(number);
    }
  }

  @Test
  void everyDoorStopsCheckingANameThatFailsTooOften() throws Exception {
    user(PASSWORD, "add", "ann");
    user(PASSWORD, "add", "bob");
    try (Product product = new Product(folder)) {
      Doors doors = new Doors(product);
      for (int guess = 1; guess < 20; guess++) {
        doors.open("ann", "guess " + guess);
      }

      await()
          .pollInterval(Duration.ofMillis(1))
          .atMost(Duration.ofMinutes(1))
          .until(
              () ->
                  doors.open("ann", "a wrong guess").isEmpty()
                      && doors.open("ann", PASSWORD).isEmpty());
      assertThat(doors.open("bob", PASSWORD)).isEqualTo(Doors.ALL);
    }
  }

  @Test
  void commandsAndAdbcLogInToo() throws Exception {
    user(PASSWORD, "add", "ann");
    Path file = Files.writeString(folder.resolve("password"), PASSWORD);
    try (Product product = new Product(folder);
        var database =
            new Doors(product).flights().adbc(Map.of("username", "ann", "password", PASSWORD));
        var connection = database.connect()) {
      assertThat(Flights.rows(connection, "SELECT 1")).containsExactly("1");
      Object[] command = {"sql", "SELECT 1", "--url", product.api().url()};
      assertThat(Outcome.of(command).err()).contains("HD_USER");
      assertThat(
              Outcome.with(
                      Map.of("HD_USER", "ann", "HD_SQL_HTTP_PASSWORD_FILE", file + ""), "", command)
                  .status())
          .isZero();
    }
  }

  @Test
  void aDoorsPasswordOpensOnlyThatDoorAndNoUsersName() throws Exception {
    user(PASSWORD, "add", "ann");
    String file = Files.writeString(folder.resolve("password"), "for flight\n").toString();
    try (Product product = new Product(folder, "HD_SQL_FLIGHTSQL_PASSWORD_FILE", file)) {
      Doors doors = new Doors(product);
      assertThat(doors.open("guest", "for flight")).containsExactly(Door.FLIGHTSQL);
      assertThat(doors.open("ann", "for flight")).isEmpty();
      assertThat(doors.open("local", "for flight")).isEmpty();
      assertThat(doors.open("ann", PASSWORD)).isEqualTo(Doors.ALL);
    }
  }

  @ParameterizedTest
  @CsvSource({"127.0.0.0/8, true", "'192.0.2.0/24, 2001:db8::1', false", "'', false"})
  void anIdentityHeaderCountsOnlyFromAGateway(String networks, boolean counts) throws Exception {
    user(PASSWORD, "add", "ann");
    try (Product product = new Product(folder, "HD_GATEWAY_NETWORKS", networks);
        FlightSqlClient client = new Doors(product).flights().client()) {
      assertThat(product.api().query("SELECT 1", "X-Forwarded-User", "eve").statusCode())
          .isEqualTo(counts ? 200 : 401);
      assertThat(
              product
                  .api()
                  .query("SELECT 1", "X-Forwarded-User", "ann", "X-Forwarded-User", "eve")
                  .statusCode())
          .isEqualTo(401);
      var header = Doors.header("x-forwarded-user", "eve");
      if (counts) {
        assertThat(Flights.rows(client, client.execute("SELECT 1", header), header))
            .containsExactly("1");
      } else {
        assertFails(() -> client.execute("SELECT 1", header), FlightStatusCode.UNAUTHENTICATED, "");
      }
    }
  }

  @Test
  void theCommandRefusesWhatIsUnsafeOrMistaken() {
    Outcome inTheOpen = user("", "add", "ann", PASSWORD);
    assertThat(inTheOpen.status()).isEqualTo(2);
    assertThat(inTheOpen.err()).doesNotContain(PASSWORD);
    assertThat(user("short", "add", "ann").err()).contains("8 to 1000");
    assertThat(user(PASSWORD, "add", "a b").err()).contains("cannot name a user");
    assertThat(user(PASSWORD, "add", "local").err()).contains("reserved");
    assertThat(user(PASSWORD, "password", "ann").err()).contains("no user");
    assertThat(user("", "list").out()).isEmpty();
    user(PASSWORD, "add", "ann");
    assertThat(user(PASSWORD, "add", "ann").err()).contains("already");
  }

  private Outcome user(String input, String... words) {
    return Outcome.with(
        Map.of(),
        input,
        Stream.concat(Stream.of("user", "--data=" + folder), Stream.of(words)).toArray());
  }
}
