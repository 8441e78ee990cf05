package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class FlightJdbcTest extends FlightFixture {
  @Test
  void listsTablesAndColumns() throws SQLException {
    try (Connection connection = flights.jdbc()) {
      DatabaseMetaData about = connection.getMetaData();
      assertThat(column(about.getCatalogs(), "TABLE_CAT")).containsExactly("hd");
      assertThat(column(about.getSchemas(), "TABLE_SCHEM")).containsExactly("public");
      assertThat(column(about.getTableTypes(), "TABLE_TYPE")).containsExactly("TABLE");
      for (String pattern : List.of("%", "events", "e_ent%", "%%n%s")) {
        assertThat(column(about.getTables("hd", "pub%", pattern, null), "TABLE_NAME"))
            .containsExactly("events");
      }
      for (String pattern : List.of("", "event", "e\\_ents", "%x%")) {
        assertThat(column(about.getTables(null, null, pattern, null), "TABLE_NAME")).isEmpty();
      }
      assertThat(column(about.getColumns(null, null, "events", null), "COLUMN_NAME"))
          .containsExactly("timestamp", "client", "port", "bytes", "ratio", "rule");
      assertThat(column(about.getColumns(null, null, "events", null), "IS_NULLABLE"))
          .containsExactly("NO", "NO", "NO", "NO", "YES", "YES");
      assertThat(column(about.getPrimaryKeys(null, null, "events"), "COLUMN_NAME")).isEmpty();
    }
  }

  @Test
  void answersEveryQuestionAboutItself() throws Exception {
    try (Connection connection = flights.jdbc()) {
      DatabaseMetaData about = connection.getMetaData();
      assertThat(about.getDatabaseProductName()).isEqualTo("hdstore");
      for (Method method : about.getClass().getDeclaredMethods()) {
        if (method.getParameterCount() == 0 && method.getName().matches("(supports|getMax).*")) {
          assertThat(method.invoke(about)).as(method.getName()).isNotNull();
        }
      }
    }
  }

  @Test
  void runsAStatementAgainWithOtherParameters() throws SQLException {
    try (Connection connection = flights.jdbc();
        PreparedStatement statement =
            connection.prepareStatement(
                "SELECT rule FROM events WHERE client = ? AND port = ? AND bytes >= ?")) {
      statement.setString(1, "10.0.0.2");
      statement.setInt(2, 65535);
      statement.setBigDecimal(3, new BigDecimal("18446744073709551615"));
      assertThat(column(statement.executeQuery(), "rule")).containsExactly("deny, log");
      statement.setLong(2, 65535 + (1L << 32));
      assertThat(column(statement.executeQuery(), "rule"))
          .as("a long is not cut to an int")
          .isEmpty();
      statement.setString(1, "2001:db8::1");
      statement.setInt(2, 0);
      statement.setBigDecimal(3, BigDecimal.ZERO);
      assertThat(column(statement.executeQuery(), "rule")).containsExactly("größe");
    }
  }

  @Test
  void aSettingLastsForItsConnectionOnly() throws SQLException {
    try (Connection connection = flights.jdbc();
        Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = 'Asia/Tokyo'");
      assertThat(Flights.value(flights.jdbc(), "SHOW TimeZone")).isEqualTo("UTC");
      assertThat(column(statement.executeQuery("SELECT hour(to_timestamp(0)) AS h"), "h"))
          .containsExactly("9");
    }
  }

  @Test
  void readsALargeResult() throws SQLException {
    try (Connection connection = flights.jdbc();
        Statement statement = connection.createStatement();
        ResultSet rows = statement.executeQuery(MANY_ROWS)) {
      long sum = 0;
      while (rows.next()) {
        sum += rows.getLong(1);
      }
      assertThat(sum).isEqualTo(499_999_500_000L);
    }
  }

  @Test
  void cancellingAStatementStopsItsQuery() throws Exception {
    double before = cancelled();
    try (Connection connection = flights.jdbc();
        Statement statement = connection.createStatement()) {
      assertThat(statement.executeQuery(ENDLESS_ROWS).next()).isTrue();
      statement.cancel();
      awaitCancelledAbove(before);
    }
  }

  private static List<String> column(ResultSet result, String name) throws SQLException {
    try (result) {
      List<String> values = new ArrayList<>();
      while (result.next()) {
        values.add(result.getString(name));
      }
      return values;
    }
  }
}
