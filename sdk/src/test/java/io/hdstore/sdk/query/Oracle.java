package io.hdstore.sdk.query;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.arrow.vector.VectorSchemaRoot;

/** Plain DuckDB, which makes the test's flows and answers questions about them. */
public final class Oracle {
  public static final Instant START = Instant.parse("2026-01-01T00:00:00Z");
  private static final Connection DUCKDB = open();

  private Oracle() {}

  /** Each row's values as text. */
  public static synchronized List<List<String>> rows(String sql) {
    try (Statement statement = DUCKDB.createStatement()) {
      List<List<String>> rows = new ArrayList<>();
      if (statement.execute(sql)) {
        ResultSet result = statement.getResultSet();
        while (result.next()) {
          List<String> row = new ArrayList<>();
          for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
            row.add(String.valueOf(result.getString(i)));
          }
          rows.add(row);
        }
      }
      return rows;
    } catch (SQLException e) {
      throw new AssertionError(sql, e);
    }
  }

  public static List<String> column(String sql) {
    return rows(sql).stream().map(List::getFirst).toList();
  }

  /** A result in the same form. */
  public static List<List<String>> rows(QueryHandle handle) {
    try (VectorSchemaRoot table = handle.toTable()) {
      return rows(table);
    }
  }

  public static List<List<String>> rows(VectorSchemaRoot table) {
    return IntStream.range(0, table.getRowCount())
        .mapToObj(
            row ->
                table.getFieldVectors().stream()
                    .map(column -> String.valueOf(column.getObject(row)))
                    .toList())
        .toList();
  }

  public static List<String> sorted(List<?> rows) {
    return rows.stream().map(Object::toString).sorted().toList();
  }

  static String resource(String name) {
    try (InputStream in = Oracle.class.getResourceAsStream("/" + name)) {
      return new String(in.readAllBytes(), StandardCharsets.UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Connection open() {
    try {
      Connection connection = DriverManager.getConnection("jdbc:duckdb:");
      try (Statement statement = connection.createStatement()) {
        statement.execute(resource("flows.sql"));
      }
      return connection;
    } catch (SQLException e) {
      throw new AssertionError(e);
    }
  }
}
