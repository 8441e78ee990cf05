package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.bootstrap.settings.Door;
import io.hdstore.domain.error.ErrorCode;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.postgresql.util.PSQLException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.json.JsonMapper;

/** Runs sql-cases.txt through every door. */
@Timeout(120)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SqlCasesTest {
  private static final JsonMapper EXACT =
      JsonMapper.builder().enable(JsonNodeFeature.USE_BIG_DECIMAL_FOR_FLOATS).build();

  private Path scratch;
  private Program service;
  private Web api;
  private Connection postgres;
  private FlightSqlClient flight;

  @BeforeAll
  void start(@TempDir Path folder) throws Exception {
    scratch = folder;
    Function<Door, URI> doors = serve(folder);
    api = new Web(doors.apply(Door.HTTP));
    flight = new Flights(doors.apply(Door.FLIGHTSQL)).client();
    postgres = DriverManager.getConnection("jdbc:" + doors.apply(Door.PGWIRE), "anyone", "");
  }

  /** The data folders that commands are run on. */
  List<Path> folders() {
    return List.of(scratch.resolve("served"), scratch.resolve("plain"));
  }

  /** Starts a service that holds the datasets, and tells where its doors are. */
  Function<Door, URI> serve(Path scratch) throws Exception {
    service = Program.serve(scratch, scratch.resolve("served"));
    Map<Door, URI> doors = new EnumMap<>(Door.class);
    for (Door door : Door.values()) {
      doors.put(door, service.url(door));
    }
    for (Path data : folders()) {
      assertThat(
              Outcome.of(
                      "load",
                      "events",
                      Fixtures.EVENTS,
                      "--schema",
                      Fixtures.SCHEMA,
                      "--data",
                      data)
                  .status())
          .isZero();
      String kinds = "src/test/resources/kinds";
      assertThat(
              Outcome.of(
                      "load", "kinds", kinds + ".csv", "--schema", kinds + ".json", "--data", data)
                  .status())
          .isZero();
    }
    return doors::get;
  }

  @AfterAll
  void stop() throws Exception {
    try (Program _ = service;
        FlightSqlClient _ = flight) {
      postgres.close();
    }
  }

  @TestFactory
  Stream<DynamicTest> everyDoorGivesTheSameAnswer() throws IOException {
    return Arrays.stream(
            Files.readString(Path.of("src/test/resources/sql-cases.txt")).split("\n\n"))
        .filter(text -> !text.startsWith("#"))
        .map(text -> DynamicTest.dynamicTest(text, () -> check(text)));
  }

  @Test
  void boundValuesMeetEachTypeExactlyInTextAndInBinary() throws SQLException {
    BigDecimal digest = BigDecimal.TWO.pow(256).subtract(BigDecimal.ONE);
    BigDecimal huge = BigDecimal.TWO.pow(127).negate();
    try (PreparedStatement statement =
        postgres.prepareStatement(
            "SELECT digest, huge, ports, proto FROM kinds WHERE digest = ? AND huge = ? AND balance"
                + " < ? AND proto = ? AND proto = ? AND proto < ? AND list_contains(ports, ?) AND"
                + " price < ?")) {
      Object[] values = {digest, huge, BigDecimal.TEN, "tcp", 6, 7, 65535, new BigDecimal("0.01")};
      for (int i = 0; i < values.length; i++) {
        statement.setObject(i + 1, values[i]);
      }
      // The driver changes to binary results at its sixth run of a statement.
      for (int run = 0; run < 7; run++) {
        try (ResultSet row = statement.executeQuery()) {
          assertThat(row.next()).isTrue();
          assertThat(List.of(row.getObject(1), row.getObject(2), row.getObject(4)))
              .containsExactly(digest, huge, "tcp");
          assertThat((Object[]) row.getArray(3).getArray()).containsExactly(0, 65535);
          assertThat(row.next()).isFalse();
        }
      }
    }
  }

  private void check(String text) throws Exception {
    String sql =
        text.lines().filter(line -> !line.matches("[>!] .*")).collect(Collectors.joining("\n"));
    List<String> failure = marked(text, "! ");
    if (failure.isEmpty()) {
      checkRows(sql, marked(text, "> "));
    } else {
      String[] parts = failure.getFirst().split(" ", 2);
      checkFailure(sql, ErrorCode.valueOf(parts[0].toUpperCase(Locale.ROOT)), parts[1]);
    }
  }

  private void checkRows(String sql, List<String> expected) throws Exception {
    assertThat(rowsIn(api.query(sql).body())).as("HTTP").isEqualTo(expected);
    assertThat(postgresRows(sql)).as("PostgreSQL").isEqualTo(expected);
    assertThat(flightRows(sql)).as("Flight SQL").isEqualTo(expected);
    for (Outcome outcome : commands(sql)) {
      assertThat(rowsIn(outcome.out())).as("command").isEqualTo(expected);
    }
  }

  private void checkFailure(String sql, ErrorCode code, String words) throws Exception {
    String message = Web.assertError(api.query(sql), code.httpStatus(), code.label());
    assertThat(message).contains(words);
    assertThatThrownBy(() -> postgresRows(sql))
        .isInstanceOfSatisfying(
            PSQLException.class,
            failure -> {
              assertThat(failure.getSQLState()).isEqualTo(code.sqlState());
              assertThat(failure.getServerErrorMessage().getMessage()).isEqualTo(message);
            });
    assertThatThrownBy(() -> flightRows(sql))
        .isInstanceOfSatisfying(
            FlightRuntimeException.class,
            failure -> {
              assertThat(failure.status().metadata().get("hd-sqlstate")).isEqualTo(code.sqlState());
              assertThat(failure.status().description()).isEqualTo(message);
            });
    // Notices come with the start of an answer, and a service sends none for one that fails early.
    assertThat(commands(sql))
        .map(
            each ->
                new Outcome(
                    each.status(), each.out(), each.err().replaceAll("(?m)^Notice: .*\n", "")))
        .containsOnly(new Outcome(1, "", "Error: " + message + "\n"));
  }

  private List<Outcome> commands(String sql) {
    return folders().stream()
        .map(folder -> Outcome.of("sql", sql, "--format=json", "--data", folder))
        .toList();
  }

  private List<String> flightRows(String sql) throws Exception {
    return Flights.rows(flight, flight.execute(sql));
  }

  private List<String> postgresRows(String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = postgres.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<String> values = new ArrayList<>();
        for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
          values.add(Objects.requireNonNullElse(result.getString(i), "NULL"));
        }
        rows.add(String.join(" | ", values));
      }
    }
    return rows;
  }

  private static List<String> rowsIn(String json) {
    JsonNode rows = EXACT.readTree(json).path("rows");
    assertThat(rows.isArray()).as(json).isTrue();
    return rows.valueStream()
        .map(
            row ->
                row.valueStream()
                    .map(value -> value.isNull() ? "NULL" : value.asString())
                    .collect(Collectors.joining(" | ")))
        .toList();
  }

  private static List<String> marked(String text, String mark) {
    return text.lines()
        .filter(line -> line.startsWith(mark))
        .map(line -> line.substring(2))
        .toList();
  }
}
