package io.hdstore.benchmarks.report;

import io.hdstore.benchmarks.engine.Engine;
import io.hdstore.benchmarks.measure.Samples;
import io.hdstore.benchmarks.workload.Query;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;

/**
 * Median milliseconds of some queries. Whatever was not measured is NaN, and so is all that follows
 * from it.
 *
 * @param millis by engine, and then by query
 */
public record QueryTimes(List<Query> queries, Map<String, Map<Query, Double>> millis) {
  public double millis(String engine, Query query) {
    return millis.getOrDefault(engine, Map.of()).getOrDefault(query, Double.NaN);
  }

  /**
   * How many times faster hdstore is than the faster peer; for an export, than the peer that also
   * uses a socket.
   */
  public double speedUp(Query query) {
    double peer =
        query.kind() == Query.Kind.EXPORT
            ? millis(Engine.QUESTDB, query)
            : DoubleStream.of(millis(Engine.DUCKDB, query), millis(Engine.QUESTDB, query))
                .filter(time -> !Double.isNaN(time))
                .min()
                .orElse(Double.NaN);
    return peer / millis(Engine.HDSTORE, query);
  }

  public QueryTimes only(Predicate<Query> wanted) {
    return new QueryTimes(queries.stream().filter(wanted).toList(), millis);
  }

  /** A row for each query, then geometric means by class and over all but the exports. */
  public Table table() {
    List<String> headings = new ArrayList<>(List.of("Query"));
    millis.keySet().forEach(engine -> headings.add(engine + ", ms"));
    headings.add("Speed-up");
    Table table = new Table(headings);
    for (Query query : queries) {
      only(query::equals).addMeans(table, query.name() + " (" + query.kind().label() + ")");
    }
    QueryTimes compared = only(query -> query.kind() != Query.Kind.EXPORT);
    for (Query.Kind kind : Query.Kind.values()) {
      QueryTimes ofKind = compared.only(query -> query.kind() == kind);
      if (ofKind.queries.size() > 1 && ofKind.queries.size() < compared.queries.size()) {
        ofKind.addMeans(table, "**Mean of " + kind.label() + "**");
      }
    }
    if (compared.queries.size() > 1) {
      compared.addMeans(table, "**Mean of these " + compared.queries.size() + "**");
    }
    return table;
  }

  private void addMeans(Table table, String label) {
    List<String> cells = new ArrayList<>(List.of(label));
    for (String engine : millis.keySet()) {
      cells.add(Table.number(mean(query -> millis(engine, query))));
    }
    cells.add(Table.ratio(mean(this::speedUp)));
    table.add(cells);
  }

  private double mean(ToDoubleFunction<Query> figure) {
    return Samples.geometricMean(queries.stream().mapToDouble(figure));
  }
}
