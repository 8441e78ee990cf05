package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.Spark;
import io.hdstore.benchmarks.measure.Agreement;
import io.hdstore.benchmarks.measure.Answer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.SparkDialect;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;

/** The flow queries in one Spark: through the connector, and on hdstore's export to Parquet. */
final class SparkSources {
  /** After one that warms up on the middle hour. */
  private static final int MEASURED_ROUNDS = 3;

  /** A second or third measured round begins only this early in the part. */
  private static final Duration LAST_START = Duration.ofSeconds(170);

  /** A column that stands for the answer of an export, whose rows stay on the executors. */
  private static final String CHECKED_COLUMN = "packets";

  private record Source(String name, String definition, Map<Query, Samples> times) {
    Source(String name, String definition) {
      this(name, definition, new LinkedHashMap<>());
    }

    double median(Query query) {
      return Objects.requireNonNull(times.get(query)).median();
    }

    double mean() {
      return Samples.geometricMean(times.values().stream().mapToDouble(Samples::median));
    }
  }

  private SparkSources() {}

  static void run(Setup setup) throws Exception {
    for (Hdstore hdstore : setup.hdstore()) {
      Instant lastStart = Instant.now().plus(LAST_START);
      int wanted = Math.min(setup.timer().runs(), MEASURED_ROUNDS);
      Store store = setup.flowStore(hdstore);
      Path scratch = setup.flows().folder().resolve("spark");
      Path parquet = scratch.resolve("export");
      FileUtils.deleteDirectory(scratch.toFile());
      List<Question> questions = store.questions(setup.queries(Query.FLOWS));
      try (var server = (Engine.HttpInstance) store.start();
          Spark spark = new Spark(Path.of(System.getProperty("checkout", ".")), scratch)) {
        hdstore.export(setup.flows(), parquet, server.url());
        Source files = new Source("Parquet", "USING parquet OPTIONS (path '" + parquet + "')");
        Source connector =
            new Source(
                "hdstore", "USING hdstore OPTIONS (dataset 'ipflow', url '" + server.url() + "')");
        // Splits this small give both executors a share of a window that covers few row groups.
        spark.ask("SET spark.sql.files.maxPartitionBytes = 32m");
        // The sources take turns, so that neither gains from the other's warming of Spark.
        int rounds = 0;
        do {
          time(setup, questions, spark, connector, rounds);
          time(setup, questions, spark, files, rounds);
        } while (++rounds == 1 || (rounds <= wanted && Instant.now().isBefore(lastStart)));
        askDirectly(setup, questions, server, rounds - 1);
        report(setup, connector, files, rounds - 1);
      }
      FileUtils.deleteDirectory(parquet.toFile());
    }
  }

  private static void time(
      Setup setup, List<Question> questions, Spark spark, Source source, int round)
      throws Exception {
    String view = "CREATE OR REPLACE TEMPORARY VIEW ";
    spark.ask(view + (round == 0 ? "whole " : "ipflow ") + source.definition());
    if (round == 0) {
      long middle = Dataset.START + setup.flows().dataset().seconds() / 2;
      spark.ask(
          "%s ipflow AS SELECT * FROM whole WHERE timestamp BETWEEN %s AND %s"
              .formatted(view, middle - 1800, middle + 1800));
    }
    Question.Client client =
        (sql, ordered) -> answer(spark.ask(ordered ? sql : "READ " + CHECKED_COLUMN + " " + sql));
    for (Question common : questions) {
      Question question = reworded(common, "Spark on " + source.name(), SparkDialect::forSpark);
      double millis = question.ask(client, round, setup.timer().agreement());
      System.err.printf(
          "  %-17s %-20s %9.2f ms%n", question.engine(), question.query().name(), millis);
      if (round > 0) {
        source.times().computeIfAbsent(question.query(), _ -> new Samples()).add(millis);
      }
    }
  }

  private static void askDirectly(
      Setup setup, List<Question> questions, Engine.Instance server, int rounds) throws Exception {
    Agreement agreement = setup.timer().agreement();
    try (Connection connection = server.connect()) {
      String totals = "SELECT count(*), sum(" + CHECKED_COLUMN + ") FROM (%s)";
      Question.Client client =
          (sql, ordered) -> answer(rows(connection, ordered ? sql : totals.formatted(sql)));
      for (Question question : questions) {
        Question own = reworded(question, Engine.HDSTORE, SparkDialect::withAddressesAsText);
        for (int round = 1; round <= rounds; round++) {
          own.ask(client, round, agreement);
        }
      }
    }
  }

  private static void report(Setup setup, Source hdstore, Source parquet, int rounds)
      throws IOException {
    Table table = new Table("Query", "On hdstore, ms", "On Parquet, ms", "Speed-up");
    for (Query query : hdstore.times().keySet()) {
      add(table, query.name(), hdstore.median(query), parquet.median(query));
    }
    add(table, "**Mean of these " + hdstore.times().size() + "**", hdstore.mean(), parquet.mean());
    setup
        .report()
        .section(
            "Spark",
            "One Spark with two executor processes, through the connector and on the exported"
                + " files. Measured rounds: "
                + rounds
                + ".",
            table);
  }

  private static void add(Table table, String label, double hdstore, double parquet) {
    table.add(label, Table.number(hdstore), Table.number(parquet), Table.ratio(parquet / hdstore));
  }

  private static Question reworded(Question question, String engine, UnaryOperator<String> words) {
    return new Question(
        "Spark", engine, question.query(), question.statements().stream().map(words).toList());
  }

  private static Answer answer(List<String> rows) {
    return new Answer(rows.size(), rows.hashCode(), new double[0]);
  }

  private static List<String> rows(Connection connection, String sql) throws SQLException {
    List<String> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        StringJoiner row = new StringJoiner(",");
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row.toString());
      }
    }
    return rows;
  }
}
