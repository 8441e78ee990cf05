package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.QueryTimes;
import io.hdstore.benchmarks.report.Table;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** One client that asks one query at a time. */
final class Queries {
  private static final String AGAINST_DUCKDB =
      "The speed-up is against DuckDB. Means are geometric.";

  private Queries() {}

  static void flows(Setup setup) throws Exception {
    List<Query> queries = setup.queries(Query.FLOWS);
    if (queries.isEmpty()) {
      return;
    }
    QueryTimes times = time(setup, setup.engines(), setup.flows(), queries);
    setup.flowTimes().putAll(times.millis());
    setup
        .report()
        .section(
            "Flow queries",
            "The speed-up is against the faster peer, and for the export against QuestDB. Means are"
                + " geometric, and leave out the export.",
            times.table());
    setup.report().chart("queries", times);
  }

  static void withoutSummaries(Setup setup) throws Exception {
    List<Query> queries = setup.queries(Query.FLOWS, Query.Kind.DASHBOARD);
    for (Engine hdstore : queries.isEmpty() ? List.<Hdstore>of() : setup.hdstore()) {
      Store store = setup.flowStore(hdstore);
      Map<String, Map<Query, Double>> millis = new LinkedHashMap<>(setup.flowTimes());
      millis.put(
          hdstore.name(),
          store.time(store.questions(queries), setup.timer(), "SET hd_summaries = off"));
      setup
          .report()
          .section(
              "Dashboards without summaries",
              "With `SET hd_summaries = off`.",
              new QueryTimes(queries, millis).table());
    }
  }

  static void dualStack(Setup setup) throws Exception {
    Workload flows = new Workload(setup.dualStack(), setup.work());
    List<Query> amendments = Query.readAll(Query.DUAL_STACK);
    List<Query> queries =
        setup
            .queries(Query.FLOWS, Query.Kind.SEARCH, Query.Kind.DASHBOARD, Query.Kind.SCAN)
            .stream()
            .map(query -> query.amendedBy(amendments))
            .toList();
    for (Engine engine : setup.engines()) {
      setup.store(engine, flows, flows.parquet());
    }
    setup
        .report()
        .section(
            "The flow schema, with a fifth IPv6",
            "The speed-up is against the faster peer. Means are geometric.",
            time(setup, setup.engines(), flows, queries).table());
  }

  /** Further queries and another dataset, which show whether the speed is general. */
  static void general(Setup setup) throws Exception {
    List<Engine> engines = setup.among(Engine.HDSTORE, Engine.DUCKDB);
    List<Query> flowQueries = setup.queries(Query.MORE_FLOWS);
    if (!flowQueries.isEmpty()) {
      Table table = time(setup, engines, setup.flows(), flowQueries).table();
      setup.report().section("More flow queries", AGAINST_DUCKDB, table);
    }
    List<Query> logQueries = setup.queries(Query.WEB_LOGS);
    if (!logQueries.isEmpty()) {
      Workload logs = new Workload(setup.webLogs(), setup.work());
      setup
          .report()
          .section(
              "Web logs: load",
              Table.number((double) logs.dataset().rows()) + " requests, from Parquet.",
              Loads.table(setup, engines, logs, logs.parquet()));
      setup
          .report()
          .section(
              "Web logs: queries", AGAINST_DUCKDB, time(setup, engines, logs, logQueries).table());
    }
  }

  private static QueryTimes time(
      Setup setup, List<Engine> engines, Workload workload, List<Query> queries) throws Exception {
    Map<String, Map<Query, Double>> millis = new LinkedHashMap<>();
    for (Engine engine : engines) {
      Store store = Store.reuse(engine, workload, workload.parquet());
      millis.put(engine.name(), store.time(store.questions(queries), setup.timer()));
    }
    return new QueryTimes(queries, millis);
  }
}
