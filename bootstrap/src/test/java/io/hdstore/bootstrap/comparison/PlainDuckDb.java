package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Value;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.duckdb.DuckDBAppender;
import org.duckdb.DuckDBConnection;

/** The oracle: the same rows in DuckDB's own tables, with addresses as 128-bit numbers. */
final class PlainDuckDb implements AutoCloseable {
  private final DuckDBConnection connection =
      DriverManager.getConnection("jdbc:duckdb:").unwrap(DuckDBConnection.class);

  PlainDuckDb() throws SQLException {
    execute("SET autoinstall_known_extensions = false");
    execute(
        "CREATE TABLE texts (dataset VARCHAR, "
            + each(Tables.FIELDS, field -> field.name() + " VARCHAR")
            + ")");
    for (Schema dataset : Tables.ALL) {
      execute("CREATE TABLE " + dataset.id() + " AS " + typedRows(dataset));
    }
  }

  /** Values go in as text, so that DuckDB's own casts make them. */
  void add(List<RandomData.Write> writes) throws SQLException {
    try (DuckDBAppender appender = connection.createAppender("texts")) {
      for (RandomData.Write write : writes) {
        for (int row = 0; row < write.rows().size(); row++) {
          append(
              Tables.FIELDS, write.rows(), row, appender.beginRow().append(write.dataset().id()));
        }
      }
    }
    for (Schema dataset : Tables.ALL) {
      execute("INSERT INTO " + dataset.id() + " " + typedRows(dataset));
    }
    execute("TRUNCATE texts");
  }

  /** Adds a table of another shape. */
  void create(Schema dataset, List<Rows> parts) throws SQLException {
    List<Field> fields = dataset.fields();
    execute(
        "CREATE OR REPLACE TABLE raw (%s)"
            .formatted(each(fields, field -> field.name() + " VARCHAR")));
    try (DuckDBAppender appender = connection.createAppender("raw")) {
      for (Rows rows : parts) {
        for (int row = 0; row < rows.size(); row++) {
          append(fields, rows, row, appender.beginRow());
        }
      }
    }
    execute(
        "CREATE TABLE %s AS SELECT %s FROM raw"
            .formatted(dataset.id(), each(fields, PlainDuckDb::typed)));
  }

  private static void append(List<Field> fields, Rows rows, int row, DuckDBAppender appender)
      throws SQLException {
    for (Field field : fields) {
      appender.append(
          text(field.type(), Columns.value(rows.column(field.id()), field.kind(), row)));
    }
    appender.endRow();
  }

  void execute(String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute(sql);
    }
  }

  Outcome ask(Sql sql) {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql.plain())) {
      List<SqlType.Name> types = new ArrayList<>();
      for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
        types.add(type(result.getMetaData().getColumnTypeName(column)));
      }
      List<List<Object>> rows = new ArrayList<>();
      while (result.next()) {
        List<Object> row = new ArrayList<>();
        for (SqlType.Name type : types) {
          row.add(
              result.getObject(row.size() + 1) == null ? null : cell(result, row.size() + 1, type));
        }
        rows.add(row);
      }
      return new Outcome.Table(types, rows);
    } catch (SQLException e) {
      return new Outcome.Failure(e.getMessage(), false);
    }
  }

  @Override
  public void close() throws SQLException {
    connection.close();
  }

  private static String typedRows(Schema dataset) {
    return "SELECT %s FROM texts WHERE dataset = '%s'"
        .formatted(each(Tables.FIELDS, PlainDuckDb::typed), dataset.id());
  }

  private static String each(List<Field> fields, Function<Field, String> text) {
    return fields.stream().map(text).collect(Collectors.joining(", "));
  }

  private static String text(ValueType type, Value value) {
    return switch (value) {
      case null -> null;
      case Value.Address address -> Literals.number(address).toString();
      case Value.Bytes bytes when type == ValueType.BYTES ->
          HexFormat.of().formatHex(bytes.bytes());
      default -> value.toString();
    };
  }

  private static String typed(Field field) {
    String form =
        switch (field.type()) {
          case IPV4, IPV6 -> "%s::UHUGEINT";
          case BYTES -> "unhex(%s)";
          case DATETIME -> "make_timestamptz(%s::BIGINT)";
          default -> "%s::" + field.type().sqlType().name();
        };
    return form.formatted(field.name()) + " AS " + field.name();
  }

  private static SqlType.Name type(String name) {
    return switch (name) {
      case "UHUGEINT" -> SqlType.Name.ADDRESS;
      case "VARCHAR" -> SqlType.Name.TEXT;
      case "BLOB" -> SqlType.Name.BYTES;
      case "FLOAT" -> SqlType.Name.REAL;
      case "TIMESTAMP WITH TIME ZONE" -> SqlType.Name.TIMESTAMPTZ;
      default -> SqlType.Name.valueOf(name);
    };
  }

  private static Object cell(ResultSet result, int column, SqlType.Name type) throws SQLException {
    return switch (type) {
      case REAL -> (double) result.getFloat(column);
      case DOUBLE -> result.getDouble(column);
      case BOOLEAN -> result.getBoolean(column) ? "1" : "0";
      case BYTES -> HexFormat.of().formatHex(result.getBytes(column));
      case DATE -> Long.toString(result.getObject(column, LocalDate.class).toEpochDay());
      case TIMESTAMPTZ ->
          Long.toString(
              ChronoUnit.MICROS.between(
                  Instant.EPOCH, result.getObject(column, OffsetDateTime.class)));
      default -> result.getString(column);
    };
  }
}
