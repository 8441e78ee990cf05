package io.hdstore.adapters.pgwire;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class JdbcTest extends ServerFixture {
  private static final String BINARY = "prepareThreshold=-1";

  /** Checks that the driver reads the same value from text and from binary. */
  private void assertArrives(SqlType type, Column column, Object expected) throws SQLException {
    sql.valueType = type;
    sql.values = column;
    for (String options : List.of("binaryTransfer=false", BINARY)) {
      try (Connection connection = connect(options);
          PreparedStatement statement = connection.prepareStatement("value");
          ResultSet rows = statement.executeQuery()) {
        assertThat(rows.next()).isTrue();
        Object actual =
            expected instanceof Object[]
                ? rows.getArray(1).getArray()
                : rows.getObject(1, expected.getClass());
        assertThat(actual).as("%s with %s", type, options).isEqualTo(expected);
      }
    }
  }

  private void assertArrives(Name type, long value, Object expected) throws SQLException {
    assertArrives(SqlType.of(type), Column.Longs.of(value), expected);
  }

  @Test
  void valuesArriveInBothFormats() throws SQLException {
    assertArrives(Name.BOOLEAN, 1, true);
    assertArrives(Name.SMALLINT, -3, (short) -3);
    assertArrives(Name.INTEGER, Integer.MIN_VALUE, Integer.MIN_VALUE);
    assertArrives(Name.BIGINT, Long.MIN_VALUE, Long.MIN_VALUE);
    assertArrives(Name.DATE, -800_000, LocalDate.ofEpochDay(-800_000));
    assertArrives(Name.DATE, Integer.MAX_VALUE, LocalDate.MAX);
    assertArrives(Name.TIME, 1_500_000, LocalTime.parse("00:00:01.5"));
    assertArrives(Name.TIMESTAMP, -1, LocalDateTime.parse("1969-12-31T23:59:59.999999"));
    assertArrives(Name.TIMESTAMP, -Long.MAX_VALUE, LocalDateTime.MIN);
    assertArrives(Name.TIMESTAMPTZ, 1000, OffsetDateTime.parse("1970-01-01T00:00:00.001Z"));
    Column real = new Column.Doubles(1, new double[] {1e-7f}, null);
    assertArrives(SqlType.of(Name.REAL), real, 1e-7f);
    assertArrives(SqlType.of(Name.DOUBLE), real, (double) 1e-7f);
    assertArrives(SqlType.of(Name.TEXT), Columns.of(Kind.BYTES, List.of(Value.of("é"))), "é");
  }

  @Test
  void arraysArriveWithAwkwardElements() throws SQLException {
    String[] texts = {"a", null, "null", "", "b c", "{\"\\,}"};
    Column elements =
        Columns.of(
            Kind.BYTES,
            Stream.of(texts).map(text -> text == null ? null : Value.of(text)).toList());
    SqlType type = SqlType.listOf(SqlType.of(Name.TEXT));
    assertArrives(type, new Column.Lists(1, new int[] {0, 6}, elements, null), texts);
    assertArrives(type, new Column.Lists(1, new int[] {2, 2}, elements, null), new String[0]);
    assertArrives(
        SqlType.listOf(FakeSql.BIGINT),
        new Column.Lists(1, new int[] {1, 3}, Column.Longs.of(7, 8, 9), null),
        new Long[] {8L, 9L});
  }

  @Test
  void numericsOfEverySizeAndScaleAreExactInBothDirections() throws SQLException {
    Random random = new Random(1);
    try (Connection connection = connect(BINARY);
        PreparedStatement statement = connection.prepareStatement("value ?")) {
      for (int i = 0; i < 2000; i++) {
        BigInteger unscaled =
            new BigInteger(random.nextInt(100), random)
                .multiply(BigInteger.TEN.pow(random.nextInt(8)))
                .multiply(BigInteger.valueOf(random.nextBoolean() ? 1 : -1));
        BigDecimal number = new BigDecimal(unscaled, random.nextInt(39));
        sql.valueType = SqlType.decimal(38, number.scale());
        sql.values = Columns.of(Kind.WHOLE, Arrays.asList(Value.Whole.of(unscaled), null));
        statement.setBigDecimal(1, number);
        try (ResultSet rows = statement.executeQuery()) {
          assertThat(rows.next()).isTrue();
          assertThat(rows.getBigDecimal(1)).isEqualTo(number);
          assertThat(rows.next()).isTrue();
          assertThat(rows.getBigDecimal(1)).isNull();
        }
        assertThat(sql.parameters.getFirst().text()).isEqualTo(number.toPlainString());
        assertThat(sql.parameters.getFirst().type().scale()).isEqualTo(number.scale());
      }
    }
  }

  @Test
  void parametersReachTheSessionWithTheirTypes() throws SQLException {
    try (Connection connection = connect("");
        PreparedStatement statement = connection.prepareStatement("echo ? ? ? ? ? ? ?")) {
      statement.setInt(1, -443);
      statement.setString(2, "it's");
      statement.setNull(3, Types.BIGINT);
      statement.setBytes(4, new byte[] {0, -1});
      statement.setObject(5, "10.0.0.1", Types.OTHER);
      statement.setDouble(6, 0.5);
      statement.setObject(7, new int[] {80, 443});
      statement.executeQuery().close();
    }
    assertThat(sql.parameters)
        .containsExactly(
            new Parameter(SqlType.of(Name.INTEGER), "-443"),
            new Parameter(SqlType.of(Name.TEXT), "it's"),
            new Parameter(FakeSql.BIGINT, null),
            new Parameter(SqlType.of(Name.BYTES), "\\x00ff"),
            new Parameter(null, "10.0.0.1"),
            new Parameter(SqlType.of(Name.DOUBLE), "0.5"),
            new Parameter(SqlType.listOf(SqlType.of(Name.INTEGER)), "{80,443}"));
  }

  @Test
  void aCursorFetchesEveryRowOnceAndNoSoonerThanAsked() throws SQLException {
    try (Connection connection = connect("");
        Statement statement = connection.createStatement()) {
      connection.setAutoCommit(false);
      statement.setFetchSize(700);
      try (ResultSet rows = statement.executeQuery("count 7000 noisily")) {
        assertThat(sql.rowsMade).hasValue(FakeSql.BATCH);
        assertThat(statement.getWarnings().getMessage()).isEqualTo("It read everything");
        for (long expected = 0; expected < 7000; expected++) {
          assertThat(rows.next()).isTrue();
          assertThat(rows.getLong(1)).isEqualTo(expected);
        }
        assertThat(rows.next()).isFalse();
      }
      connection.commit();
    }
  }

  @Test
  void theDriverPreparesAgainWhenColumnsChange() throws SQLException {
    try (Connection connection = connect("prepareThreshold=1");
        PreparedStatement statement = connection.prepareStatement("value")) {
      statement.executeQuery().close();
      statement.executeQuery().close();
      sql.valueType = SqlType.of(Name.DATE);
      try (ResultSet rows = statement.executeQuery()) {
        assertThat(rows.next()).isTrue();
        assertThat(rows.getString(1)).isEqualTo("1970-01-02");
      }
    }
  }

  @Test
  void theDriversTimeOutCancelsTheQueryAndKeepsTheConnection() throws SQLException {
    try (Connection connection = connect("");
        Statement statement = connection.createStatement()) {
      statement.setQueryTimeout(1);
      assertThatThrownBy(() -> statement.executeQuery("hang"))
          .isInstanceOfSatisfying(
              SQLException.class, error -> assertThat(error.getSQLState()).isEqualTo("57014"));
      assertThat(connection.isValid(0)).isTrue();
    }
  }
}
