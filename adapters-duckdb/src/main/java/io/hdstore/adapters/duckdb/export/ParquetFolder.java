package io.hdstore.adapters.duckdb.export;

import io.hdstore.application.sql.Quote;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.io.InputStream;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import java.util.stream.Collectors;
import org.apache.arrow.c.ArrowArrayStream;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;

/** A dataset's records as Parquet, with a folder for each day that is named as Hive names it. */
public final class ParquetFolder {
  private final Schema dataset;
  private final Path folder;
  private int pieces;

  public ParquetFolder(Schema dataset, Path folder) {
    this.dataset = dataset;
    this.folder = folder;
  }

  /**
   * Adds the records of an Arrow stream, in files of their own.
   *
   * @return how many there were
   */
  public long add(InputStream records) {
    String stem = "part-%05d".formatted(pieces++);
    try (BufferAllocator allocator = new RootAllocator();
        ArrowArrayStream stream = ArrowArrayStream.allocateNew(allocator);
        Connection connection = connect();
        Statement statement = connection.createStatement()) {
      Data.exportArrayStream(allocator, new ArrowStreamReader(records, allocator), stream);
      connection.unwrap(DuckDBConnection.class).registerArrowStream("records", stream);
      return statement.executeLargeUpdate(copy(stem));
    } catch (SQLException e) {
      throw new HdException(
          ErrorCode.STORAGE_FAILED, "Cannot write to " + folder + ": " + e.getMessage(), e);
    }
  }

  private String copy(String stem) {
    String columns =
        dataset.shownFields().stream().map(ParquetFolder::column).collect(Collectors.joining(", "));
    Field time = dataset.timeField();
    if (time == null || !time.type().isTime()) {
      return "COPY (SELECT %s FROM records) TO %s (FORMAT parquet, COMPRESSION zstd)"
          .formatted(columns, Quote.string(folder.resolve(stem + ".parquet").toString()));
    }
    String micros =
        (time.type() == ValueType.DATETIME ? "epoch_us(%s)" : "%s * 1000000")
            .formatted(Quote.name(time));
    return """
    COPY (SELECT %s, TRY(make_timestamp(%s)::DATE) AS %s FROM records) TO %s
    (FORMAT parquet, COMPRESSION zstd, PARTITION_BY (%3$s), FILENAME_PATTERN '%s-{i}', OVERWRITE_OR_IGNORE)\
    """
        .formatted(columns, micros, dayColumn(), Quote.string(folder.toString()), stem);
  }

  private String dayColumn() {
    String name = "date";
    while (dataset.field(name).isPresent()) {
      name = "export_" + name;
    }
    return name;
  }

  /** Arrow has a uint64 as a decimal, which engines would read many times more slowly. */
  private static String column(Field field) {
    String name = Quote.name(field);
    return field.isPlain() && field.type() == ValueType.UINT64
        ? name + "::UBIGINT AS " + name
        : name;
  }

  private static Connection connect() throws SQLException {
    Properties settings = new Properties();
    settings.setProperty("autoinstall_known_extensions", "false");
    settings.setProperty("autoload_known_extensions", "false");
    settings.setProperty("temp_directory", "");
    return new DuckDBDriver().connect("jdbc:duckdb:", settings);
  }
}
