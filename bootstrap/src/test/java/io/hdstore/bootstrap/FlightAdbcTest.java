package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.apache.arrow.adbc.core.AdbcConnection;
import org.apache.arrow.adbc.core.AdbcDatabase;
import org.apache.arrow.adbc.core.AdbcStatement;
import org.apache.arrow.vector.IntVector;
import org.apache.arrow.vector.VarCharVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class FlightAdbcTest extends FlightFixture {
  private AdbcDatabase database;
  private AdbcConnection connection;
  private AdbcStatement statement;

  @BeforeEach
  void connect() throws Exception {
    database = flights.adbc(Map.of());
    connection = database.connect();
    statement = connection.createStatement();
  }

  @AfterEach
  void disconnect() throws Exception {
    try (AdbcDatabase _ = database;
        AdbcConnection _ = connection) {
      statement.close();
    }
  }

  @Test
  void listsTablesAndColumns() throws Exception {
    try (ArrowReader objects =
        connection.getObjects(AdbcConnection.GetObjectsDepth.ALL, null, null, null, null, null)) {
      VectorSchemaRoot batch = objects.getVectorSchemaRoot();
      assertThat(objects.loadNextBatch()).isTrue();
      assertThat(batch.contentToTSVString())
          .contains("hd", "public", "\"table_name\":\"events\"", "\"column_name\":\"client\"");
    }
  }

  @Test
  void runsAQueryWithParameters() throws Exception {
    statement.setSqlQuery("SELECT bytes FROM events WHERE port = $1 AND in_network(client, $2)");
    statement.prepare();
    IntVector port = new IntVector("port", Flights.ALLOCATOR);
    VarCharVector network = new VarCharVector("network", Flights.ALLOCATOR);
    port.setSafe(0, 443);
    network.setSafe(0, "192.0.2.0/24".getBytes(UTF_8));
    try (VectorSchemaRoot values = VectorSchemaRoot.of(port, network)) {
      values.setRowCount(1);
      statement.bind(values);
      try (AdbcStatement.QueryResult result = statement.executeQuery()) {
        assertThat(result.getReader().loadNextBatch()).isTrue();
        assertThat(Flights.rows(result.getReader().getVectorSchemaRoot())).containsExactly("250");
      }
    }
  }

  @Test
  void readsALargeResult() throws Exception {
    statement.setSqlQuery(MANY_ROWS);
    try (AdbcStatement.QueryResult result = statement.executeQuery()) {
      long rows = 0;
      while (result.getReader().loadNextBatch()) {
        rows += result.getReader().getVectorSchemaRoot().getRowCount();
      }
      assertThat(rows).isEqualTo(1_000_000);
    }
  }

  @Test
  void closingAResultStopsItsQuery() throws Exception {
    double before = cancelled();
    statement.setSqlQuery(ENDLESS_ROWS);
    try (AdbcStatement.QueryResult result = statement.executeQuery()) {
      assertThat(result.getReader().loadNextBatch()).isTrue();
    }
    awaitCancelledAbove(before);
  }
}
