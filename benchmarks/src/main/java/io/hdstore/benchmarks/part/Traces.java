package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.Answer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.ReadWatch;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.SqlFile;
import io.hdstore.benchmarks.workload.TraceJob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** DFTracer's traces: loading them, percentiles for each name, and loading them again. */
@SuppressWarnings("InlineFormatString") // The statements read best side by side.
final class Traces {
  private static final String DATASET = "events";
  private static final double TOLERANCE = 0.01;
  private static final String INTRODUCTION =
      "%,d events in %d gzipped files. Only hdstore resolves hashes, and its loads include the"
          + " start of its command.";
  private static final String PERCENTILES =
      "SELECT name, %s(dur, [0.5, 0.9, 0.99]) FROM events%s GROUP BY name ORDER BY name";
  private static final String APPROXIMATE = PERCENTILES.formatted("approx_quantile", "");
  private static final String EXACT = PERCENTILES.formatted("quantile_disc", " WHERE ph = 1");

  /** The fastest load: DuckDB is told every column, keeps no order, and resolves no hash. */
  private static final String DUCKDB_LOAD =
      """
      SET preserve_insertion_order = false;
      CREATE TABLE events AS SELECT * EXCLUDE (args), unnest(args) FROM read_json(%s,
        format = 'newline_delimited', columns = {
          id: 'BIGINT', name: 'VARCHAR', cat: 'VARCHAR', type: 'INTEGER', pid: 'BIGINT', tid: 'BIGINT',
          ts: 'BIGINT', dur: 'BIGINT', ph: 'INTEGER',
          args: 'STRUCT(hhash VARCHAR, fhash VARCHAR, cmd_hash VARCHAR, name VARCHAR, value VARCHAR,
            p_idx BIGINT, level INTEGER, ppid BIGINT, num_events BIGINT, flags INTEGER, fd INTEGER,
            ret BIGINT, count BIGINT, "offset" BIGINT, epoch INTEGER, step INTEGER, image_idx INTEGER)'});
      CHECKPOINT
      """;

  private static final String TOTALS =
      "SELECT host, file, count(*), sum(dur)::BIGINT, sum(ret)::BIGINT, max(step) FROM %s GROUP BY"
          + " ALL";
  private static final String DUCKDB_RESOLVED =
      """
      (WITH hashes AS (SELECT DISTINCT value, name_1 FROM events WHERE ph = 4)
       SELECT h.name_1 AS host, f.name_1 AS file, dur, ret, step FROM events
       LEFT JOIN hashes h ON h.value = hhash LEFT JOIN hashes f ON f.value = fhash WHERE ph = 1)
      """;

  private final Setup setup;
  private final TraceJob job;
  private final Table table = new Table("Measure", "hdstore", "DuckDB", "Speed-up");

  private record Peer(
      double loadMillis, double bytesPerEvent, double queryMillis, Map<String, double[]> exact) {}

  private record Load(double millis, String filesRead) {}

  private Traces(Setup setup) {
    this.setup = setup;
    Dataset flows = setup.flows().dataset();
    this.job = new TraceJob(setup.work(), flows.rows() / 2, flows.seed());
  }

  static void run(Setup setup) throws Exception {
    for (Hdstore hdstore : setup.hdstore()) {
      Traces part = new Traces(setup);
      part.measure(hdstore, part.measureDuckDb());
    }
  }

  private Peer measureDuckDb() throws Exception {
    String load = DUCKDB_LOAD.formatted(SqlFile.quoted(job.traces().resolve("*.pfw.gz")));
    Path data = emptyFolder("duckdb");
    try (Connection duckdb =
            DriverManager.getConnection("jdbc:duckdb:" + data.resolve("data.duckdb"));
        Statement statement = duckdb.createStatement()) {
      double loadMillis = Samples.millisOf(() -> statement.execute(load));
      checkTotals(duckdb, Engine.DUCKDB, DUCKDB_RESOLVED);
      // The timed statement has no filter, so the metadata's three names stay in its answer.
      return new Peer(
          loadMillis, bytesPerEvent(data), percentileMillis(duckdb), percentiles(duckdb, EXACT));
    }
  }

  private void measure(Hdstore hdstore, Peer peer) throws Exception {
    Path data = emptyFolder("hdstore");
    Files.createDirectories(setup.flows().folder());
    try (Hdstore.Loading service = hdstore.loading(setup.flows(), data);
        Connection connection = service.connect()) {
      Load first = load(service);
      compare("Load, seconds", first.millis() / 1000, peer.loadMillis() / 1000);
      compare("Bytes an event", bytesPerEvent(data), peer.bytesPerEvent());
      CollectorRate.cpuOnceIdle(service::cpu);
      Load again = load(service);
      checkTotals(connection, Engine.HDSTORE, DATASET);
      compare("Percentiles for each name, ms", percentileMillis(connection), peer.queryMillis());
      double error = worstError(percentiles(connection, APPROXIMATE), peer.exact());
      table.add("Their greatest error", Table.number(100 * error) + "%", "", "");
      table.add("Second load, seconds", Table.number(again.millis() / 1000), "", "");
      table.add("Files read, first load", first.filesRead(), "", "");
      table.add("Files read, second load", again.filesRead(), "", "");
      setup
          .report()
          .section("Traces", INTRODUCTION.formatted(job.events(), TraceJob.PROCESSES), table);
      if (!(error <= TOLERANCE)) {
        throw new IllegalStateException("A percentile is too far from the exact one");
      }
    }
  }

  private Load load(Hdstore.Loading service) throws Exception {
    Path traces = job.traces();
    try (ReadWatch watch = new ReadWatch(traces)) {
      return new Load(Samples.millisOf(() -> service.load(DATASET, traces)), watch.filesRead());
    }
  }

  private double bytesPerEvent(Path data) {
    return (double) FileUtils.sizeOfDirectory(data.toFile()) / job.events();
  }

  private void compare(String measure, double own, double peer) {
    table.add(measure, Table.number(own), Table.number(peer), Table.ratio(peer / own));
  }

  private Path emptyFolder(String name) throws IOException {
    Path folder = job.folder().resolve("traces-in-" + name);
    FileUtils.deleteDirectory(folder.toFile());
    return Files.createDirectories(folder);
  }

  private void checkTotals(Connection connection, String engine, String events) throws Exception {
    String sql = TOTALS.formatted(events);
    Answer answer = Question.Client.of(connection).ask(sql, false);
    setup.timer().agreement().check("the traces' totals for each file", engine, sql, answer);
  }

  private double percentileMillis(Connection connection) throws Exception {
    Samples.Action ask = () -> percentiles(connection, APPROXIMATE);
    for (double spent = 0; spent <= setup.timer().warmUp().toMillis(); ) {
      spent += Samples.millisOf(ask);
    }
    Samples samples = new Samples();
    while (samples.count() < setup.timer().runs()) {
      samples.add(Samples.millisOf(ask));
    }
    return samples.median();
  }

  private static Map<String, double[]> percentiles(Connection connection, String sql)
      throws SQLException {
    Map<String, double[]> byName = new HashMap<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        if (result.getArray(2) != null) {
          byName.put(
              result.getString(1),
              Stream.of((Object[]) result.getArray(2).getArray())
                  .mapToDouble(value -> ((Number) value).doubleValue())
                  .toArray());
        }
      }
    }
    return byName;
  }

  private static double worstError(Map<String, double[]> found, Map<String, double[]> exact) {
    double worst = found.keySet().equals(exact.keySet()) ? 0 : Double.POSITIVE_INFINITY;
    for (Map.Entry<String, double[]> entry : exact.entrySet()) {
      double[] wanted = entry.getValue();
      double[] given = found.getOrDefault(entry.getKey(), wanted);
      for (int i = 0; i < wanted.length; i++) {
        worst =
            Math.max(worst, given[i] == wanted[i] ? 0 : Math.abs(given[i] - wanted[i]) / wanted[i]);
      }
    }
    return worst;
  }
}
