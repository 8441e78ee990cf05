package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Agreement;
import io.hdstore.benchmarks.measure.Question;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import java.sql.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The first query after a start, once for each class of query. */
final class Restart {
  private Restart() {}

  static void run(Setup setup) throws Exception {
    List<Query> queries =
        Stream.of(Query.Kind.SEARCH, Query.Kind.DASHBOARD, Query.Kind.SCAN)
            .flatMap(kind -> setup.queries(Query.FLOWS, kind).stream().limit(1))
            .toList();
    List<String> headings = new ArrayList<>(List.of("Engine", "Start, ms"));
    queries.forEach(query -> headings.add(query.name() + ", ms"));
    Table table = new Table(headings);
    for (Engine engine : setup.engines()) {
      table.add(row(setup.flowStore(engine), queries, setup.timer().agreement()));
    }
    setup
        .report()
        .section(
            "First query after a restart",
            "Each query is the first of a newly started engine. The system's file cache is warm.",
            table);
  }

  private static List<String> row(Store store, List<Query> queries, Agreement agreement)
      throws Exception {
    List<String> cells = new ArrayList<>();
    Samples starts = new Samples();
    for (Question question : store.questions(queries)) {
      long before = System.nanoTime();
      try (Engine.Instance instance = store.start();
          Connection connection = instance.connect()) {
        starts.add((System.nanoTime() - before) / 1e6);
        cells.add(Table.number(question.ask(Question.Client.of(connection), 0, agreement)));
      }
    }
    cells.addAll(0, List.of(store.engine().name(), Table.number(starts.median())));
    return cells;
  }
}
