package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Deployment;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.FileUtils;

/** The flow queries over two storage nodes, against one process with all the flows. */
final class Cluster {
  private static final int NODES = 2;

  /** A deployment's name, and the roles of each process in front of the nodes. */
  private record Layout(String name, List<String> processes) {}

  private static final List<Layout> LAYOUTS =
      List.of(
          new Layout("One process in front", List.of("dms,proxy,controller,sql")),
          new Layout("A process for each role", List.of("dms", "controller", "proxy", "sql")));

  private final Setup setup;
  private final Hdstore hdstore;
  private final Workload flows;
  private final List<Query> queries;

  private Cluster(Setup setup, Hdstore hdstore) {
    this.setup = setup;
    this.hdstore = hdstore;
    flows = setup.flows();
    queries = setup.queries(Query.FLOWS, Query.Kind.SEARCH, Query.Kind.DASHBOARD, Query.Kind.SCAN);
  }

  static void run(Setup setup) throws Exception {
    for (Hdstore hdstore : setup.hdstore()) {
      new Cluster(setup, hdstore).compare();
    }
  }

  private void compare() throws Exception {
    Map<Query, Double> alone;
    Store store = setup.flowStore(hdstore);
    try (Deployment deployment = new Deployment(hdstore, flows)) {
      deployment.startAlone(store.data());
      alone = time(deployment, hdstore.name());
    }
    List<String> headings = new ArrayList<>(List.of("Query", "One process, ms"));
    List<Map<Query, Double>> clusters = new ArrayList<>();
    for (Layout layout : LAYOUTS) {
      headings.addAll(List.of(layout.name() + ", ms", "Ratio"));
      clusters.add(time(layout));
    }
    Table table = new Table(headings);
    queries.forEach(query -> table.add(row(query.name(), List.of(query), alone, clusters)));
    table.add(row("**Mean of these " + queries.size() + "**", queries, alone, clusters));
    setup
        .report()
        .section(
            "Two storage nodes",
            "Each node is a process with half of every minute's flows. In front of them the DMS,"
                + " the proxy, the controller and the door share one process, or have one each."
                + " Ratios are to one process with all the flows, and means are geometric.",
            table);
  }

  private Map<Query, Double> time(Layout layout) throws Exception {
    Path folder = flows.folder().resolve("cluster");
    FileUtils.deleteDirectory(folder.toFile());
    for (int node = 0; node < NODES; node++) {
      hdstore.load(flows, flows.share(node, NODES), folder.resolve("node-" + node));
    }
    try (Deployment deployment = new Deployment(hdstore, flows)) {
      for (String roles : layout.processes()) {
        deployment.start(roles, folder.resolve(roles.replace(',', '-')));
      }
      for (int node = 0; node < NODES; node++) {
        deployment.start("storage", folder.resolve("node-" + node));
      }
      return time(deployment, layout.name());
    } finally {
      FileUtils.deleteDirectory(folder.toFile());
    }
  }

  private Map<Query, Double> time(Deployment deployment, String name) throws Exception {
    List<Question> questions =
        Question.about(flows, queries, hdstore).stream()
            .map(each -> new Question(each.subject(), name, each.query(), each.statements()))
            .toList();
    deployment.awaitIdle();
    Store.requireRows(deployment.door(), flows, flows.dataset().rows());
    try (Connection connection = deployment.door().connect()) {
      return setup.timer().medians(questions, Question.Client.of(connection));
    }
  }

  private static List<String> row(
      String label, List<Query> some, Map<Query, Double> alone, List<Map<Query, Double>> clusters) {
    List<String> cells = new ArrayList<>(List.of(label, Table.number(mean(some, alone))));
    for (Map<Query, Double> cluster : clusters) {
      cells.add(Table.number(mean(some, cluster)));
      cells.add(Table.ratio(mean(some, cluster) / mean(some, alone)));
    }
    return cells;
  }

  private static double mean(List<Query> some, Map<Query, Double> millis) {
    return Samples.geometricMean(
        some.stream().mapToDouble(query -> millis.getOrDefault(query, Double.NaN)));
  }
}
