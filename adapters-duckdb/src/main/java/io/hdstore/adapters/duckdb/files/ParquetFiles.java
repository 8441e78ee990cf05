package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Source;
import io.hdstore.application.sql.Quote;
import io.hdstore.interchange.arrow.ArrowRecords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.regex.Pattern;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.duckdb.DuckDBDriver;
import org.duckdb.DuckDBResultSet;

/**
 * Reads Parquet through DuckDB. Each file gets an instance of its own, because a damaged one can
 * leave its instance unable to read any other.
 */
final class ParquetFiles {
  private static final String FORMAT = "Parquet";
  private static final Pattern PLAIN_TYPE =
      Pattern.compile(
          "BOOLEAN|U?(TINYINT|SMALLINT|INTEGER|BIGINT)|FLOAT|DOUBLE|DECIMAL\\([\\d,]+\\)|DATE"
              + "|TIMESTAMP[A-Z_ ]*");
  private static final Pattern NESTED_TYPE = Pattern.compile("(?s)(STRUCT|MAP|VARIANT).*|.*]");

  /** DuckDB reads a name with any of these as a pattern. */
  private static final Pattern GLOB = Pattern.compile("[*?\\[]");

  /** Strings may be long, so fewer rows make a batch. */
  private static final int ROWS_WITH_STRINGS = 8192;

  private ParquetFiles() {}

  static Source open(Input input) throws IOException {
    Path file = input.seekable().toAbsolutePath();
    if (GLOB.matcher(file.toString()).find()) {
      file = Files.createSymbolicLink(input.scratch(), file);
    }
    String name = Quote.string(file.toString());
    String table = "read_parquet(" + name + ", hive_partitioning = false)";
    try {
      Connection connection = input.own(connect());
      Statement statement = input.own(connection.createStatement());
      List<String> columns = new ArrayList<>();
      boolean strings = false;
      try (ResultSet described = statement.executeQuery("DESCRIBE FROM " + table)) {
        while (described.next()) {
          String type = described.getString(2);
          columns.add(selected(described.getString(1), type));
          strings |= !PLAIN_TYPE.matcher(type).matches();
        }
      }
      double total;
      try (ResultSet count = statement.executeQuery("SELECT count(*) FROM " + table)) {
        total = count.next() ? Math.max(1, count.getDouble(1)) : 1;
      }
      int rows = ArrowRecords.rowsPerPiece(columns.size());
      BufferAllocator allocator = ArrowSource.allocator(input);
      ResultSet result =
          input.own(
              statement.executeQuery("SELECT " + String.join(", ", columns) + " FROM " + table));
      Object reader =
          result
              .unwrap(DuckDBResultSet.class)
              .arrowExportStream(allocator, strings ? Math.min(rows, ROWS_WITH_STRINGS) : rows);
      return new ArrowSource(input, FORMAT, (ArrowReader) reader, read -> read / total);
    } catch (SQLException failure) {
      throw ArrowSource.damaged(FORMAT, 0, failure);
    }
  }

  /** A column as it is, or as text if no field has its type. */
  private static String selected(String name, String type) {
    String column = Quote.name(name);
    if (PLAIN_TYPE.matcher(type).matches() || type.equals("BLOB")) {
      return column;
    }
    String value = NESTED_TYPE.matcher(type).matches() ? "CAST(" + column + " AS JSON)" : column;
    return "CAST(" + value + " AS VARCHAR) AS " + column;
  }

  private static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty(DuckDBDriver.JDBC_STREAM_RESULTS, "true");
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("enable_external_file_cache", "false");
    settings.setProperty("memory_limit", "1GiB");
    settings.setProperty("temp_directory", "");
    // Encoding keeps the other cores busy, and handing rows between threads costs CPU.
    int threads = Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 4);
    settings.setProperty("threads", Integer.toString(threads));
    return new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }
}
