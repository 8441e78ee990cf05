package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Properties;
import java.util.ServiceLoader;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcException;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.adbc.driver.flightsql.FlightSqlDriver;
import org.apache.arrow.flight.CallOption;
import org.apache.arrow.flight.FlightClient;
import org.apache.arrow.flight.FlightInfo;
import org.apache.arrow.flight.FlightRuntimeException;
import org.apache.arrow.flight.FlightStatusCode;
import org.apache.arrow.flight.FlightStream;
import org.apache.arrow.flight.Location;
import org.apache.arrow.flight.Ticket;
import org.apache.arrow.flight.sql.FlightSqlClient;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.DateDayVector;
import org.apache.arrow.vector.FieldVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;

/** Real Flight SQL clients for one listener. */
record Flights(URI url) {
  static final BufferAllocator ALLOCATOR = new RootAllocator();

  /** Off the class path, because ADBC has other classes by the same names. */
  static final Path DRIVER_JAR =
      Path.of("target/clients/flight-sql-jdbc-driver.jar").toAbsolutePath();

  private static final Driver DRIVER = loadDriver();

  Connection jdbc(String... namesAndValues) throws SQLException {
    Properties properties = new Properties();
    properties.put("useEncryption", String.valueOf(url.getScheme().endsWith("tls")));
    for (int i = 0; i < namesAndValues.length; i += 2) {
      properties.put(namesAndValues[i], namesAndValues[i + 1]);
    }
    return DRIVER.connect("jdbc:arrow-flight-sql://" + url.getAuthority(), properties);
  }

  AdbcDatabase adbc(Map<String, Object> options) throws AdbcException {
    Map<String, Object> all = new HashMap<>(options);
    all.put("uri", url.toString());
    return new FlightSqlDriver(ALLOCATOR).open(all);
  }

  FlightSqlClient client() {
    return new FlightSqlClient(FlightClient.builder(ALLOCATOR, new Location(url)).build());
  }

  static List<String> rows(FlightSqlClient client, FlightInfo info, CallOption... options)
      throws Exception {
    List<String> rows = new ArrayList<>();
    try (FlightStream stream = client.getStream(ticket(info), options)) {
      while (stream.next()) {
        rows.addAll(rows(stream.getRoot()));
      }
    }
    return rows;
  }

  static List<String> rows(AdbcConnection connection, String sql) throws Exception {
    try (AdbcStatement statement = connection.createStatement()) {
      statement.setSqlQuery(sql);
      try (AdbcStatement.QueryResult result = statement.executeQuery()) {
        assertThat(result.getReader().loadNextBatch()).isTrue();
        return rows(result.getReader().getVectorSchemaRoot());
      }
    }
  }

  static Ticket ticket(FlightInfo info) {
    return info.getEndpoints().getFirst().getTicket();
  }

  static List<String> rows(VectorSchemaRoot batch) {
    return IntStream.range(0, batch.getRowCount())
        .mapToObj(
            row ->
                batch.getFieldVectors().stream()
                    .map(vector -> text(vector, row))
                    .collect(Collectors.joining(" | ")))
        .toList();
  }

  private static String text(FieldVector vector, int row) {
    return vector instanceof DateDayVector days && !days.isNull(row)
        ? LocalDate.ofEpochDay(days.get(row)).toString()
        : Objects.toString(vector.getObject(row), "NULL");
  }

  /** The first value of a statement through any JDBC driver. It closes the connection. */
  static String value(Connection connection, String sql) throws SQLException {
    try (connection;
        Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      assertThat(result.next()).isTrue();
      return result.getString(1);
    }
  }

  private static Driver loadDriver() {
    try {
      var loader =
          new URLClassLoader(
              new URL[] {DRIVER_JAR.toUri().toURL()}, ClassLoader.getPlatformClassLoader());
      return ServiceLoader.load(Driver.class, loader).findFirst().orElseThrow();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  static void assertFails(ThrowingCallable call, FlightStatusCode code, String words) {
    assertThatThrownBy(call)
        .isInstanceOfSatisfying(
            FlightRuntimeException.class,
            failure -> assertThat(failure.status().code()).as(failure.toString()).isEqualTo(code))
        .hasMessageContaining(words);
  }
}
