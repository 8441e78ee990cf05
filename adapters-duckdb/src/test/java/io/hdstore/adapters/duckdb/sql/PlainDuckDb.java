package io.hdstore.adapters.duckdb.sql;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Notated;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.sql.Array;
import java.sql.Blob;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.List;

/** The oracle: DuckDB through its own driver, over its own tables. */
final class PlainDuckDb {
  static final PlainDuckDb INSTANCE = new PlainDuckDb();

  private final Connection connection;

  private PlainDuckDb() {
    try {
      connection = DriverManager.getConnection("jdbc:duckdb:");
      try (Statement statement = connection.createStatement()) {
        statement.execute(resource("data.sql"));
        statement.execute(resource("kinds.sql"));
      }
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
  }

  static String resource(String name) {
    try (InputStream stream = PlainDuckDb.class.getResourceAsStream("/sql/" + name)) {
      return new String(stream.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException failure) {
      throw new UncheckedIOException(failure);
    }
  }

  Answer query(String sql, String zone) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      statement.execute("SET TimeZone = '" + zone + "'");
      return Answer.of(statement.executeQuery(sql));
    }
  }

  /**
   * The rows of the table that has the dataset's name, or for "kinds" of the one with its codes.
   */
  Rows rows(Schema dataset) {
    List<ColumnBuilder> columns =
        dataset.fields().stream().map(field -> new ColumnBuilder(field.kind(), 16)).toList();
    try (Statement statement = connection.createStatement();
        ResultSet results =
            statement.executeQuery(
                "FROM " + (dataset.id().equals("kinds") ? "codes" : dataset.id()))) {
      while (results.next()) {
        for (Field field : dataset.fields()) {
          columns.get(field.id()).add(value(results.getObject(field.name()), field));
        }
      }
    } catch (SQLException failure) {
      throw new IllegalStateException(failure);
    }
    return Rows.of(columns.stream().map(ColumnBuilder::build).toArray(Column[]::new));
  }

  private static Value value(Object value, Field field) throws SQLException {
    return switch (value) {
      case null -> null;
      case Array list -> {
        ArrayOf array = (ArrayOf) field.mapping();
        List<Value> elements = new ArrayList<>();
        for (Object element : (Object[]) list.getArray()) {
          elements.add(value(element, array.element()));
        }
        yield array.pack(Columns.of(array.element().kind(), elements));
      }
      case Object digits when field.mapping() instanceof BigWhole type ->
          type.place(new BigInteger(digits.toString()));
      case String text when field.mapping() instanceof Notated type -> type.parse(text);
      case String text ->
          field.kind() == Kind.ADDRESS ? Addresses.parse(text).orElseThrow() : Value.of(text);
      case BigDecimal exact -> Value.Whole.of(exact.unscaledValue());
      case Boolean truth -> Value.of(truth.booleanValue());
      case OffsetDateTime time -> Value.of(Answer.micros(time.toInstant()));
      case Blob blob -> new Value.Bytes(blob.getBytes(1, (int) blob.length()));
      case Number real when field.kind() == Kind.REAL -> Value.of(real.doubleValue());
      default -> Value.Whole.of(new BigInteger(value.toString()));
    };
  }
}
