package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.ByteArrayOutputStream;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Savepoint;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.FutureTask;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.PGConnection;
import org.postgresql.util.PGobject;

/** What pgjdbc must be able to do with the datasets of {@link PostgresClientsTest}. */
abstract class JdbcChecks {
  abstract Connection connect(String options) throws SQLException;

  @Test
  void listsTablesAndColumns() throws SQLException {
    try (Connection connection = connect("")) {
      DatabaseMetaData about = connection.getMetaData();
      assertThat(cells(about.getCatalogs(), "TABLE_CAT")).containsExactly("hd");
      assertThat(cells(about.getSchemas(), "TABLE_SCHEM")).contains("public");
      assertThat(
              cells(
                  about.getTables(null, null, "%", new String[] {"TABLE"}),
                  "TABLE_NAME",
                  "REMARKS"))
          .containsExactly("flows", "Edge flows", "ipflow", "IP flows");
      assertThat(
              cells(
                  about.getColumns(null, "public", "flows", "%t%"),
                  "COLUMN_NAME",
                  "TYPE_NAME",
                  "IS_NULLABLE"))
          .containsExactly(
              "ts",
              "timestamptz",
              "NO",
              "dst_ip",
              "inet",
              "NO",
              "dst_port",
              "int4",
              "NO",
              "bytes",
              "int8",
              "YES");
      assertThat(cells(about.getTypeInfo(), "TYPE_NAME")).contains("inet", "numeric");
      assertThat(about.getSQLKeywords()).contains("explain");
      assertThat(about.getPrimaryKeys(null, "public", "flows").next()).isFalse();
      assertThat(about.getImportedKeys(null, "public", "flows").next()).isFalse();
      assertThat(about.getIndexInfo(null, "public", "flows", false, false).next()).isFalse();
      assertThat(about.getFunctions(null, "public", "%").next()).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "prepareThreshold=-1", "preferQueryMode=simple"})
  void looksUpTheTypesThatItDoesNotKnow(String options) throws SQLException {
    try (Connection connection = connect(options);
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT src_ip, [dst_ip] FROM flows WHERE src_ip = ? AND dst_ip = ANY(?)")) {
      PGobject address = new PGobject();
      address.setType("inet");
      address.setValue("10.0.0.1");
      query.setObject(1, address);
      query.setArray(2, connection.createArrayOf("inet", new String[] {"::2", "10.0.0.2"}));
      ResultSet rows = query.executeQuery();
      assertThat(rows.next()).isTrue();
      assertThat(rows.getMetaData().getColumnTypeName(1)).isEqualTo("inet");
      assertThat(rows.getMetaData().getColumnType(2)).isEqualTo(Types.ARRAY);
      assertThat(rows.getObject(1)).isEqualTo(address);
      assertThat((Object[]) rows.getArray(2).getArray())
          .extracting(Object::toString)
          .containsExactly("10.0.0.2");
    }
  }

  @Test
  void streamsALargeResultPastASavepoint() throws SQLException {
    try (Connection connection = connect("autosave=always");
        PreparedStatement query =
            connection.prepareStatement(
                "SELECT bytes FROM ipflow WHERE timestamp >= ? AND port_dst = ?")) {
      connection.setAutoCommit(false);
      Savepoint savepoint = connection.setSavepoint();
      query.setFetchSize(7000);
      query.setTimestamp(1, Timestamp.from(Instant.ofEpochSecond(1_788_660_004)));
      query.setInt(2, 443);
      assertThat(cells(query.executeQuery(), "bytes")).hasSize(PostgresClientsTest.FLOWS - 4);
      connection.rollback(savepoint);
      connection.commit();
    }
  }

  @Test
  void copiesInBinary() throws Exception {
    try (Connection connection = connect("")) {
      var out = new ByteArrayOutputStream();
      connection
          .unwrap(PGConnection.class)
          .getCopyAPI()
          .copyOut("COPY (SELECT 7, NULL::text) TO STDOUT (FORMAT binary)", out);
      assertThat(out.toByteArray())
          .asHexString()
          .isEqualTo(
              "5047434F50590AFF0D0A00" + "0".repeat(16) + "00020000000400000007FFFFFFFFFFFF");
    }
  }

  @Test
  void cancelsAndGoesOn() throws Exception {
    try (Connection connection = connect("");
        Statement statement = connection.createStatement()) {
      FutureTask<Boolean> query = new FutureTask<>(() -> statement.execute(Fixtures.ENDLESS));
      Thread.startVirtualThread(query);
      await()
          .atMost(Duration.ofMinutes(1))
          .until(
              () -> {
                connection.unwrap(PGConnection.class).cancelQuery();
                return query.isDone();
              });
      assertThatThrownBy(query::get).hasMessageContaining("cancelled");
      assertThat(cells(statement.executeQuery("SELECT 1 AS n"), "n")).containsExactly("1");
    }
  }

  private static List<String> cells(ResultSet rows, String... columns) throws SQLException {
    List<String> cells = new ArrayList<>();
    while (rows.next()) {
      for (String column : columns) {
        cells.add(rows.getString(column));
      }
    }
    return cells;
  }
}
