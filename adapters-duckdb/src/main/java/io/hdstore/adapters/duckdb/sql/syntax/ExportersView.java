package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.flow.ExporterCount;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.schema.Schema;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import tools.jackson.databind.node.ObjectNode;

/** Puts a query of the exporters' history wherever a statement reads {@code exporters}. */
public final class ExportersView {
  private static final List<Schema> VIEW = List.of(FlowDatasets.EXPORTERS);

  /** The totals come from summaries, and only each exporter's latest rows are read. */
  private static final String QUERY =
      """
      SELECT totals.exporter, format, first_seen, last_seen, %s, clock_skew, sampling_rate
      FROM (
        SELECT exporter, to_timestamp(min(timestamp)) AS first_seen,
               to_timestamp(max(timestamp)) AS last_seen, %s
        FROM public.exporter_history WHERE timestamp >= 0 GROUP BY exporter) totals
      LEFT JOIN (
        SELECT exporter, arg_max(format, timestamp) AS format,
               arg_max(clock_skew, timestamp) AS clock_skew,
               arg_max(sampling_rate, timestamp) AS sampling_rate
        FROM public.exporter_history
        WHERE timestamp >= 0 AND timestamp IN (
          SELECT max(timestamp) FROM public.exporter_history WHERE timestamp >= 0 GROUP BY exporter)
        GROUP BY exporter) latest ON totals.exporter = latest.exporter
      ORDER BY totals.exporter
      """
          .formatted(
              eachCount(name -> "CAST(" + name + " AS BIGINT) AS " + name),
              eachCount(name -> "sum(" + name + ") AS " + name));

  private ExportersView() {}

  public static void expand(ObjectNode query, Syntax syntax, List<Schema> datasets) {
    if (!FlowDatasets.hasExportersView(datasets)) {
      return;
    }
    List<ObjectNode> nodes = Nodes.all(query);
    boolean hidden =
        nodes.stream()
            .flatMap(node -> Nodes.list(node.path("cte_map"), "map").stream())
            .anyMatch(cte -> Nodes.sameName(Nodes.text(cte, "key"), FlowDatasets.EXPORTERS.id()));
    for (ObjectNode node : nodes) {
      if (Tables.dataset(node, VIEW) != null && !(hidden && Tables.schema(node).isEmpty())) {
        String label = Tables.label(node);
        node.retain("sample", "column_name_alias");
        node.put("alias", label).setAll(Build.subquery(syntax.parse(QUERY)));
      }
    }
  }

  private static String eachCount(UnaryOperator<String> column) {
    return Arrays.stream(ExporterCount.values())
        .map(ExporterCount::label)
        .map(column)
        .collect(Collectors.joining(", "));
  }
}
