package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.FlowCollector;
import io.hdstore.benchmarks.engine.FlowSender;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.engine.Nfcapd;
import io.hdstore.benchmarks.measure.Answer;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Datagrams;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Disk;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import io.hdstore.domain.value.Value;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;

/** Queries over the same flows, which hdstore and nfcapd have each collected. */
final class AgainstNfdump {
  private static final String QUERIES = "collector/queries.sql";
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private AgainstNfdump() {}

  static void run(Setup setup) throws Exception {
    Dataset all = setup.flows().dataset();
    Workload workload =
        new Workload(all.resized(Math.min(all.rows(), 10_000_000), all.seconds()), setup.work());
    Datagrams datagrams = new Datagrams(workload, workload.dataset().rows());
    List<Query> queries = Query.readAll(QUERIES);
    List<Question> peerQuestions = questions(workload, queries, Nfcapd.NAME);
    Path folder = setup.work().resolve("collected");

    try (Nfcapd nfcapd = new Nfcapd(folder)) {
      fill(nfcapd, datagrams, Duration.ZERO);
    }
    Disk.sync(folder);
    Map<Query, Double> peer =
        setup.timer().medians(peerQuestions, (text, _) -> askNfdump(folder, text));

    Table table = new Table("Query", "hdstore, ms", "nfdump, ms", "Speed-up");
    for (Hdstore hdstore : setup.hdstore()) {
      FileUtils.deleteDirectory(folder.toFile());
      try (Hdstore.Collecting collector = hdstore.collect(workload, folder);
          Connection connection = collector.connect()) {
        fill(collector, datagrams, PATIENCE);
        CollectorRate.cpuOnceIdle(collector::cpu);
        setup
            .timer()
            .medians(questions(workload, queries, hdstore.name()), (sql, _) -> ask(connection, sql))
            .forEach(
                (query, own) -> {
                  double theirs = Objects.requireNonNull(peer.get(query));
                  table.add(
                      query.name(),
                      Table.number(own),
                      Table.number(theirs),
                      Table.ratio(theirs / own));
                });
      }
    }
    FileUtils.deleteDirectory(folder.toFile());
    setup
        .report()
        .section(
            "Against nfdump",
            "%,d flows, as each program's collector stored them.".formatted(flows(datagrams)),
            table);
  }

  private static void fill(FlowCollector collector, Datagrams datagrams, Duration patience)
      throws Exception {
    try (FlowSender sender = new FlowSender(collector)) {
      sender.sendAll(datagrams);
    }
    Instant deadline = Instant.now().plus(patience);
    while (collector.storedFlows() != flows(datagrams)) {
      if (!Instant.now().isBefore(deadline)) {
        throw new IOException("A collector did not store all " + flows(datagrams) + " flows");
      }
      Thread.sleep(100);
    }
  }

  private static long flows(Datagrams datagrams) {
    return (long) datagrams.count() * Datagrams.FLOWS_IN_ONE;
  }

  private static List<Question> questions(Workload workload, List<Query> queries, String engine) {
    return queries.stream()
        .map(
            query ->
                new Question("collected flows", engine, query, workload.statements(query, engine)))
        .toList();
  }

  private static Answer ask(Connection connection, String sql) throws SQLException {
    List<List<String>> rows = new ArrayList<>();
    try (Statement statement = connection.createStatement();
        ResultSet result = statement.executeQuery(sql)) {
      while (result.next()) {
        List<String> row = new ArrayList<>();
        for (int column = 1; column <= result.getMetaData().getColumnCount(); column++) {
          row.add(result.getString(column));
        }
        rows.add(row);
      }
    }
    return answer(rows);
  }

  private static Answer askNfdump(Path folder, String text)
      throws IOException, InterruptedException {
    String[] parts = text.split(" \\| ", 2);
    List<String> arguments = new ArrayList<>(List.of(parts[0].split(" ")));
    if (arguments.contains("ip")) {
      arguments.add(Value.Address.ipv4(Long.parseLong(arguments.removeLast())).toString());
    }
    List<Integer> columns = Stream.of(parts[1].split(" ")).map(Integer::valueOf).toList();
    return answer(
        Nfcapd.nfdump(folder, arguments)
            .lines()
            .filter(line -> line.matches("\\s*\\d.*,.*"))
            .map(line -> line.split(",", -1))
            .map(cells -> columns.stream().map(column -> cells[column].strip()).toList())
            .toList());
  }

  private static Answer answer(List<List<String>> rows) {
    return new Answer(rows.size(), rows.stream().mapToLong(List::hashCode).sum(), new double[0]);
  }
}
