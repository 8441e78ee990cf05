package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.ArrowFileWriter;
import org.apache.arrow.vector.ipc.ArrowStreamWriter;

/** Files in each format, whose record number N has the value 1000 + N in one column. */
enum Growing {
  CSV("a.csv", "ts,n\n", "%d,%d\n"),
  JSON_LINES("a.jsonl", "", "{\"ts\":%d,\"n\":%d}\n"),
  ZEEK(
      "conn.log",
      "#separator \\x09\n"
          + "#fields\tts\tid.orig_h\tid.resp_h\tproto\torig_pkts\tresp_pkts\torig_ip_bytes"
          + "\tresp_ip_bytes\n",
      "%d.5\t10.0.0.1\t10.0.0.2\ttcp\t1\t1\t%2$d\t%2$d\n"),
  DFTRACER(
      "a.pfw",
      """
      [
      {"name":"HH","cat":"dftracer","pid":1,"tid":1,"ph":"M","args":{"name":"node","value":"ab"}}
      """,
      """
      {"name":"read","cat":"POSIX","pid":1,"tid":1,"ts":%d000000,"dur":%d,"ph":"X","args":{"hhash":"ab"}}
      """),
  JSON_ARRAY("a.json"),
  GZIP_ANEW("a.csv.gz"),
  GZIP_MEMBERS("a.csv.gz"),
  PARQUET("a.parquet"),
  ARROW_FILE("a.arrow"),
  ARROW_STREAMS("a.arrows");

  static final String ZEEKS_OTHER_LOG =
      "#separator \\x09\n#path\tcapture_loss\n#fields\tts\tgaps\n1700000000.5\t0\n";

  private static final long START = 1_700_000_000;

  final String fileName;
  final String header;
  private final String line;

  Growing(String fileName, String header, String line) {
    this.fileName = fileName;
    this.header = header;
    this.line = line;
  }

  Growing(String fileName) {
    this(fileName, "", "");
  }

  String lines(int from, int to) {
    return IntStream.range(from, to)
        .mapToObj(i -> line.formatted(START + i, 1000 + i))
        .collect(Collectors.joining());
  }

  /** Gives the count and the sum of the values. */
  String query(String dataset) {
    return switch (this) {
      case ZEEK -> "SELECT count(*) // 2, sum(bytes) // 2 FROM " + dataset;
      case DFTRACER -> "SELECT count(*), sum(dur) FROM " + dataset + " WHERE host = 'node'";
      default -> "SELECT count(*), sum(n) FROM " + dataset;
    };
  }

  /** What the query gives for the first records. */
  static String totals(long count) {
    return count + "," + (1000 * count + count * (count - 1) / 2);
  }

  /** Takes the file from one number of records to another, as its kind of writer would. */
  Path grow(Path folder, int from, int to) throws IOException, SQLException {
    Path file = folder.resolve(fileName);
    return switch (this) {
      case CSV, JSON_LINES, ZEEK, DFTRACER ->
          append(file, (from == 0 ? header : "") + lines(from, to));
      case JSON_ARRAY ->
          Files.writeString(
              file, JSON_LINES.lines(0, to).lines().collect(Collectors.joining(", ", "[", "]\n")));
      case GZIP_ANEW -> Files.write(file, gzip(CSV.header + CSV.lines(0, to)));
      case GZIP_MEMBERS -> append(file, gzip((from == 0 ? CSV.header : "") + CSV.lines(from, to)));
      case ARROW_FILE -> Files.write(file, arrow(0, to, false));
      case ARROW_STREAMS -> append(file, arrow(from, to, true));
      case PARQUET -> {
        try (var duckdb = DriverManager.getConnection("jdbc:duckdb:");
            var statement = duckdb.createStatement()) {
          statement.execute(
              "COPY (SELECT %d + range AS ts, 1000 + range AS n FROM range(%d)) TO '%s'"
                  .formatted(START, to, file));
        }
        yield file;
      }
    };
  }

  static Path append(Path file, String text) throws IOException {
    return append(file, text.getBytes(UTF_8));
  }

  static Path append(Path file, byte[] bytes) throws IOException {
    return Files.write(file, bytes, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
  }

  static byte[] gzip(String text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text.getBytes(UTF_8));
    }
    return bytes.toByteArray();
  }

  static byte[] arrow(int from, int to, boolean asStream) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (var allocator = new RootAllocator();
        var times = new BigIntVector("ts", allocator);
        var values = new BigIntVector("n", allocator)) {
      for (int i = from; i < to; i++) {
        times.setSafe(i - from, START + i);
        values.setSafe(i - from, 1000 + i);
      }
      VectorSchemaRoot root = VectorSchemaRoot.of(times, values);
      root.setRowCount(to - from);
      var out = Channels.newChannel(bytes);
      try (var writer =
          asStream
              ? new ArrowStreamWriter(root, null, out)
              : new ArrowFileWriter(root, null, out)) {
        writer.writeBatch();
      }
    }
    return bytes.toByteArray();
  }
}
