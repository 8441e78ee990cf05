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
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.SparkDialect;
import java.net.URI;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.apache.commons.io.FileUtils;

/** The flow queries in one Spark: through the connector, and on hdstore's export to Parquet. */
final class SparkSources {
  /** Spark needs about half a minute for a round on Parquet. The first round is not measured. */
  private static final int MEASURED_ROUNDS = 3;

  /** A column that stands for the answer of an export, whose rows stay on the executors. */
  private static final String CHECKED_COLUMN = "packets";

  private SparkSources() {}

  static void run(Setup setup) throws Exception {
    for (Hdstore hdstore : setup.hdstore()) {
      Store store = setup.flowStore(hdstore);
      Path scratch = setup.flows().folder().resolve("spark");
      Path parquet = scratch.resolve("export");
      FileUtils.deleteDirectory(scratch.toFile());
      List<Question> questions = store.questions(setup.queries(Query.FLOWS));
      try (var server = (Engine.HttpInstance) store.start();
          Spark spark = new Spark(Path.of(System.getProperty("checkout", ".")), scratch)) {
        hdstore.export(setup.flows(), parquet, server.url());
        List<Samples> onParquet =
            time(setup, questions, spark, "Parquet", "parquet OPTIONS (path '" + parquet + "')");
        List<Samples> onHdstore = time(setup, questions, spark, "hdstore", source(server.url()));
        askDirectly(setup, questions, server);
        report(setup, questions, onHdstore, onParquet);
      }
      FileUtils.deleteDirectory(parquet.toFile());
    }
  }

  private static String source(URI service) {
    return "hdstore OPTIONS (dataset 'ipflow', url '" + service + "')";
  }

  private static List<Samples> time(
      Setup setup, List<Question> questions, Spark spark, String name, String source)
      throws Exception {
    spark.ask("CREATE OR REPLACE TEMPORARY VIEW ipflow USING " + source);
    // Splits this small give both executors a share of a window that covers few row groups.
    spark.ask("SET spark.sql.files.maxPartitionBytes = 32m");
    Question.Client client =
        (sql, ordered) -> answer(spark.ask(ordered ? sql : "READ " + CHECKED_COLUMN + " " + sql));
    List<Samples> times = questions.stream().map(_ -> new Samples()).toList();
    for (int round = 0; round <= rounds(setup); round++) {
      for (int i = 0; i < questions.size(); i++) {
        Question question = reworded(questions.get(i), "Spark on " + name, SparkDialect::forSpark);
        double millis = question.ask(client, round, setup.timer().agreement());
        System.err.printf(
            "  %-17s %-20s %9.2f ms%n", question.engine(), question.query().name(), millis);
        if (round > 0) {
          times.get(i).add(millis);
        }
      }
    }
    return times;
  }

  private static void askDirectly(Setup setup, List<Question> questions, Engine.Instance server)
      throws Exception {
    Agreement agreement = setup.timer().agreement();
    try (Connection connection = server.connect()) {
      String totals = "SELECT count(*), sum(" + CHECKED_COLUMN + ") FROM (%s)";
      Question.Client client =
          (sql, ordered) -> answer(rows(connection, ordered ? sql : totals.formatted(sql)));
      for (Question question : questions) {
        Question own = reworded(question, Engine.HDSTORE, SparkDialect::withAddressesAsText);
        for (int round = 1; round <= rounds(setup); round++) {
          own.ask(client, round, agreement);
        }
      }
    }
  }

  private static void report(
      Setup setup, List<Question> questions, List<Samples> onHdstore, List<Samples> onParquet)
      throws Exception {
    Table table = new Table("Query", "On hdstore, ms", "On Parquet, ms", "Speed-up");
    for (int i = 0; i < questions.size(); i++) {
      add(
          table,
          questions.get(i).query().name(),
          onHdstore.get(i).median(),
          onParquet.get(i).median());
    }
    add(table, "**Mean of these " + questions.size() + "**", mean(onHdstore), mean(onParquet));
    setup
        .report()
        .section(
            "Spark",
            "One Spark with two executor processes, through the connector and on the exported"
                + " files.",
            table);
  }

  private static void add(Table table, String label, double hdstore, double parquet) {
    table.add(label, Table.number(hdstore), Table.number(parquet), Table.ratio(parquet / hdstore));
  }

  private static double mean(List<Samples> times) {
    return Samples.geometricMean(times.stream().mapToDouble(Samples::median));
  }

  private static int rounds(Setup setup) {
    return Math.min(setup.timer().runs(), MEASURED_ROUNDS);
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
