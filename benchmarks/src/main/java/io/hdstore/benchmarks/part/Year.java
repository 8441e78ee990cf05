package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Agreement;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.SqlFile;
import io.hdstore.benchmarks.workload.Workload;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.LongSummaryStatistics;

/** A year of flows in one-minute batches: how soon it answers, and how little a search opens. */
final class Year {
  private static final double ROWS_FOR_EACH = 2.5;
  private static final int SEARCHES = 20;
  private static final int STARTS = 3;
  private static final String TOTAL = "SELECT count(*), sum(bytes) FROM ipflow";

  private Year() {}

  static void run(Setup setup) throws Exception {
    Dataset flows = setup.flows().dataset();
    long seconds = Duration.ofDays(365).toSeconds();
    long rows = Math.round(ROWS_FOR_EACH * (double) flows.rows());
    Workload year = new Workload(flows.resized(rows, seconds), setup.work());
    Workload nothing = new Workload(flows.resized(0, seconds), setup.work());
    for (Engine hdstore : setup.hdstore()) {
      Store full = Store.load(hdstore, year, year.parquet());
      Store empty = Store.load(hdstore, nothing, nothing.parquet());
      List<String> searches = askDuckDb(year, setup.timer().agreement());
      Table starts = new Table("First answer", "Empty, ms", "A year, ms", "Ratio");
      addStart(starts, "The total of the year", TOTAL, empty, full);
      addStart(starts, "A search of the year", searches.getFirst(), empty, full);
      setup
          .report()
          .section(
              "A year of flows: start-up",
              "From starting hdstore to its first answer, with no flows and with %,d in %,d files."
                  .formatted(rows, full.fileCount()),
              starts);
      setup
          .report()
          .section(
              "A year of flows: a rare address",
              "%d searches of the whole year, for an address at either end of a flow."
                  .formatted(searches.size()),
              searchTable(full, searches, setup.timer().agreement()));
    }
  }

  /** Draws the searches from the generated file, and records plain DuckDB's answers to them. */
  private static List<String> askDuckDb(Workload year, Agreement agreement) throws Exception {
    try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duckdb.createStatement()) {
      String file = SqlFile.quoted(year.parquet());
      // The generator's probes come from addresses that are hardly ever seen again.
      statement.execute(
          "CREATE TABLE rare AS SELECT ip_src FROM %s WHERE tcp_flags = 2 ORDER BY hash(ip_src) LIMIT %d"
              .formatted(file, SEARCHES));
      // One pass over the file keeps all the flows that any search can find.
      statement.execute(
          "CREATE TABLE ipflow AS FROM %s WHERE ip_src IN (FROM rare) OR ip_dst IN (FROM rare)"
              .formatted(file));
      List<String> searches = new ArrayList<>();
      for (String address : column(duckdb, "SELECT DISTINCT * FROM rare ORDER BY 1")) {
        String sql =
            "SELECT timestamp, bytes FROM ipflow WHERE ip_src = %1$s OR ip_dst = %1$s ORDER BY 1, 2"
                .formatted(address);
        agreement.check(sql, Engine.DUCKDB, sql, Question.Client.of(duckdb).ask(sql, true));
        searches.add(sql);
      }
      return searches;
    }
  }

  private static void addStart(Table table, String name, String sql, Store empty, Store full)
      throws Exception {
    Samples without = new Samples();
    Samples with = new Samples();
    for (int start = 0; start < STARTS; start++) {
      without.add(millisToAnswer(empty, sql));
      with.add(millisToAnswer(full, sql));
    }
    table.add(
        name,
        Table.number(without.median()),
        Table.number(with.median()),
        Table.ratio(with.median() / without.median()));
  }

  private static double millisToAnswer(Store store, String sql) throws Exception {
    long before = System.nanoTime();
    try (Engine.Instance instance = store.start();
        Connection connection = instance.connect()) {
      var _ = Question.Client.of(connection).ask(sql, true);
      return (System.nanoTime() - before) / 1e6;
    }
  }

  private static Table searchTable(Store store, List<String> searches, Agreement agreement)
      throws Exception {
    Samples millis = new Samples();
    LongSummaryStatistics opened = new LongSummaryStatistics();
    long blocks = 0;
    try (Engine.Instance instance = store.start();
        Connection connection = instance.connect()) {
      Question.Client client = Question.Client.of(connection);
      for (String sql : searches) {
        millis.add(
            Samples.millisOf(
                () -> agreement.check(sql, Engine.HDSTORE, sql, client.ask(sql, true))));
      }
      for (String sql : searches) {
        List<String> plan = column(connection, "EXPLAIN ANALYZE " + sql);
        blocks = figure(plan, "Blocks");
        opened.accept(figure(plan, "scanned") + figure(plan, "answered from summaries"));
      }
    }
    Table table = new Table("Blocks", "Opened, mean", "Opened, most", "Median time, ms");
    table.add(
        "%,d".formatted(blocks),
        share(opened.getAverage(), blocks),
        share((double) opened.getMax(), blocks),
        Table.number(millis.median()));
    return table;
  }

  private static String share(double opened, long blocks) {
    return String.format(Locale.ROOT, "%.1f (%.3f%%)", opened, 100 * opened / (double) blocks);
  }

  private static long figure(List<String> plan, String name) {
    return plan.stream()
        .map(String::strip)
        .filter(line -> line.startsWith(name + ": "))
        .mapToLong(line -> Long.parseLong(line.substring(name.length() + 2)))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException("No \"" + name + "\" in " + plan));
  }

  private static List<String> column(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      List<String> values = new ArrayList<>();
      while (result.next()) {
        values.add(result.getString(1));
      }
      return values;
    }
  }
}
