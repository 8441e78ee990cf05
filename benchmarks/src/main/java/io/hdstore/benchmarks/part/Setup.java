package io.hdstore.benchmarks.part;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.engine.Hdstore;
import io.hdstore.benchmarks.measure.QueryTimer;
import io.hdstore.benchmarks.measure.Store;
import io.hdstore.benchmarks.report.Report;
import io.hdstore.benchmarks.workload.Dataset;
import io.hdstore.benchmarks.workload.Query;
import io.hdstore.benchmarks.workload.Workload;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * What the command line chose, for all parts.
 *
 * @param queryNames empty for all queries
 * @param reload whether an engine's data from an earlier run must be loaded again
 * @param flowTimes the flow queries' medians by engine, as far as this run has measured them
 */
public record Setup(
    Path work,
    Workload flows,
    Dataset dualStack,
    Dataset webLogs,
    List<Engine> engines,
    Set<String> queryNames,
    Predicate<Engine> reload,
    QueryTimer timer,
    Report report,
    Map<String, Map<Query, Double>> flowTimes) {
  List<Query> queries(String resource, Query.Kind... kinds) {
    return Query.readAll(resource).stream()
        .filter(query -> queryNames.isEmpty() || queryNames.contains(query.name()))
        .filter(query -> kinds.length == 0 || List.of(kinds).contains(query.kind()))
        .toList();
  }

  /** hdstore, if it was chosen. */
  public List<Hdstore> hdstore() {
    return among(Engine.HDSTORE).stream().map(Hdstore.class::cast).toList();
  }

  /** Those of the named engines that were chosen. */
  List<Engine> among(String... names) {
    return engines.stream().filter(engine -> List.of(names).contains(engine.name())).toList();
  }

  /** The engine's copy of the flows, as the load part or an earlier run left it. */
  public Store flowStore(Engine engine) throws Exception {
    return Store.reuse(engine, flows, flows.parquet());
  }

  Store store(Engine engine, Workload workload, Path file) throws Exception {
    return reload.test(engine)
        ? Store.load(engine, workload, file)
        : Store.reuse(engine, workload, file);
  }
}
