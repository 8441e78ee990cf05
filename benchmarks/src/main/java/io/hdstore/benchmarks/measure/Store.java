package io.hdstore.benchmarks.measure;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.workload.Disk;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.file.PathUtils;
import org.postgresql.PGConnection;

/**
 * One engine's loaded copy of a workload, which later runs can use again.
 *
 * @param loadMillis how long the load took, whenever it was made
 */
public record Store(Engine engine, Workload workload, Path data, double loadMillis) {
  private static final int ROWS_IN_A_PIECE = 100_000;

  /** The store that an earlier run left, or else a new one. */
  public static Store reuse(Engine engine, Workload workload, Path file) throws Exception {
    Path data = folder(engine, workload, file);
    return Files.exists(receipt(data))
        ? new Store(engine, workload, data, Double.parseDouble(Files.readString(receipt(data))))
        : load(engine, workload, file);
  }

  /** Starts the engine on an empty folder, times the load of the file, and stops the engine. */
  public static Store load(Engine engine, Workload workload, Path file) throws Exception {
    System.err.println("Loading " + file + " into " + engine.name());
    Path data = folder(engine, workload, file);
    Files.deleteIfExists(receipt(data));
    FileUtils.deleteDirectory(data.toFile());
    double millis;
    try (Engine.Instance instance = engine.start(workload, Files.createDirectories(data))) {
      millis = Samples.millisOf(() -> instance.load(file));
      requireRows(instance, workload, workload.dataset().rows());
    }
    Files.writeString(receipt(data), Double.toString(millis));
    return new Store(engine, workload, data, millis);
  }

  public static void requireRows(Engine.Instance instance, Workload workload, long expected)
      throws SQLException {
    try (Connection connection = instance.connect();
        Statement statement = connection.createStatement();
        ResultSet result =
            statement.executeQuery("SELECT count(*) FROM " + workload.dataset().id())) {
      long found = result.next() ? result.getLong(1) : 0;
      if (found != expected) {
        throw new IllegalStateException("The table has " + found + " rows, not " + expected);
      }
    }
  }

  public Engine.Instance start() throws Exception {
    return engine.start(workload, data);
  }

  /** Starts the engine, times the questions on one connection, and stops it. */
  public Map<Query, Double> time(List<Question> questions, QueryTimer timer, String... settings)
      throws Exception {
    try (Engine.Instance instance = start();
        Connection connection = instance.connect();
        Statement statement = connection.createStatement()) {
      for (String setting : settings) {
        statement.execute(setting);
      }
      return timer.medians(questions, Question.Client.of(connection));
    }
  }

  /** Like {@link #time}, for results that are too large for the driver to hold. */
  public Map<Query, Double> timeInPieces(List<Question> questions, QueryTimer timer)
      throws Exception {
    try (Engine.Instance instance = start();
        Connection connection = instance.connect()) {
      connection.setAutoCommit(false);
      connection.unwrap(PGConnection.class).setDefaultFetchSize(ROWS_IN_A_PIECE);
      return timer.medians(questions, Question.Client.of(connection));
    }
  }

  public List<Question> questions(List<Query> queries) {
    return Question.about(workload, queries, engine);
  }

  /** A copy that may be written to. */
  public Store copy() throws IOException {
    Path copy = data.resolveSibling(data.getFileName() + "-copy");
    FileUtils.deleteDirectory(copy.toFile());
    FileUtils.copyDirectory(data.toFile(), copy.toFile());
    Disk.sync(copy);
    return new Store(engine, workload, copy, loadMillis);
  }

  public void delete() throws IOException {
    Files.deleteIfExists(receipt(data));
    FileUtils.deleteDirectory(data.toFile());
  }

  /** The size of all the files in the data folder, for each row. */
  public double bytesPerRow() {
    return (double) FileUtils.sizeOfDirectory(data.toFile()) / workload.dataset().rows();
  }

  public int fileCount() {
    return FileUtils.listFiles(data.toFile(), null, true).size();
  }

  private static Path folder(Engine engine, Workload workload, Path file) {
    String format = PathUtils.getExtension(file);
    return workload.folder().resolve(engine.name().toLowerCase(Locale.ROOT) + "-from-" + format);
  }

  private static Path receipt(Path data) {
    return data.resolveSibling(data.getFileName() + ".loaded");
  }
}
