package io.hdstore.adapters.duckdb.files;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.apache.arrow.compression.CommonsCompressionFactory;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.compression.CompressionUtil.CodecType;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;
import org.apache.arrow.vector.ipc.ArrowWriter;
import org.apache.arrow.vector.ipc.message.IpcOption;
import org.duckdb.DuckDBResultSet;

/** Has plain DuckDB write files for the tests. */
final class Fixtures {
  enum Form {
    CSV("csv", "FORMAT csv"),
    TSV("tsv", "FORMAT csv, DELIMITER '\t'"),
    JSONL("jsonl", "FORMAT json"),
    PARQUET("parquet", "FORMAT parquet, ROW_GROUP_SIZE 20000"),
    ARROW_FILE("arrow", null),
    FEATHER_LZ4("feather", null),
    ARROW_STREAM_ZSTD("arrows", null);

    private final String extension;
    private final String options;

    Form(String extension, String options) {
      this.extension = extension;
      this.options = options;
    }

    boolean isText() {
      return this == CSV || this == TSV || this == JSONL;
    }
  }

  private Fixtures() {}

  static Path write(Path folder, Form form, String query) throws IOException, SQLException {
    Path file = folder.resolve("data." + form.extension);
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      statement.execute("SET TimeZone = 'UTC'");
      if (form.options != null) {
        statement.execute("COPY (%s) TO '%s' (%s)".formatted(query, file, form.options));
      } else {
        try (ResultSet result = statement.executeQuery(query)) {
          writeArrow(result.unwrap(DuckDBResultSet.class), form, file);
        }
      }
    }
    return file;
  }

  static Path gzip(Path file) throws IOException {
    Path packed = file.resolveSibling(file.getFileName() + ".gz");
    try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      Files.copy(file, out);
    }
    return packed;
  }

  private static void writeArrow(DuckDBResultSet result, Form form, Path file)
      throws IOException, SQLException {
    var codecs = CommonsCompressionFactory.INSTANCE;
    try (RootAllocator allocator = new RootAllocator();
        ArrowReader reader = (ArrowReader) result.arrowExportStream(allocator, 50_000);
        var out = Channels.newChannel(Files.newOutputStream(file))) {
      var root = reader.getVectorSchemaRoot();
      boolean more = reader.loadNextBatch();
      try (ArrowWriter writer =
          form == Form.ARROW_STREAM_ZSTD
              ? new ArrowStreamWriter(root, reader, out, IpcOption.DEFAULT, codecs, CodecType.ZSTD)
              : form == Form.FEATHER_LZ4
                  ? new ArrowFileWriter(
                      root, reader, out, Map.of(), IpcOption.DEFAULT, codecs, CodecType.LZ4_FRAME)
                  : new ArrowFileWriter(root, reader, out)) {
        writer.start();
        for (; more; more = reader.loadNextBatch()) {
          writer.writeBatch();
        }
      }
    }
  }
}
