package io.hdstore.application.sql;

import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalLong;

/** Writes the answer to {@code EXPLAIN}. */
final class Explanation {
  private Explanation() {}

  /**
   * @param rows the size of the result, if the query was run
   */
  static List<String> lines(SqlEngine.Execution execution, Query query, OptionalLong rows) {
    List<String> lines = new ArrayList<>();
    lines.add(execution.isDirect() ? "Answered by the scan alone" : "Finished by DuckDB");
    rows.ifPresent(count -> lines.add("  Rows: " + count));
    for (SqlEngine.ScanReport report : execution.scans()) {
      lines.add("Scan of " + report.scan().dataset().id());
      addPushed(report.scan(), lines);
      report.remainder().forEach(part -> lines.add("  Not pushed down: " + part));
      if (rows.isPresent()) {
        lines.add("  Batches in the window: " + batches(query, report.scan()));
      }
      addFigures(report.stats(), rows.isPresent(), lines);
    }
    return lines;
  }

  private static String batches(Query query, Scan scan) {
    try {
      Manifest manifest = query.manifest(scan);
      String counts = manifest.foundCount() + " found, " + manifest.missingCount() + " missing";
      return switch (manifest.verdict().mode()) {
        case OFF -> counts;
        case PASSIVE ->
            counts + ", " + manifest.wouldExcludeCount() + " that the filter node would exclude";
        case ACTIVE ->
            counts + ", " + manifest.wouldExcludeCount() + " excluded by the filter node";
      };
    } catch (HdException e) {
      if (e.code() != ErrorCode.LIMIT_EXCEEDED) {
        throw e;
      }
      return "too scattered to count";
    }
  }

  private static void addPushed(Scan scan, List<String> lines) {
    if (!scan.filter().equals(Expression.TRUE)) {
      lines.add("  Filter: " + ExpressionText.of(scan.filter()));
    }
    List<String> outputs = new ArrayList<>();
    switch (scan.output()) {
      case Scan.Projection(List<Field> fields) -> {
        fields.forEach(field -> outputs.add(field.name()));
        lines.add("  Columns: " + listed(outputs));
      }
      case Scan.Aggregation(List<Expression> keys, List<Measure> measures, var having) -> {
        keys.forEach(key -> outputs.add(ExpressionText.of(key)));
        measures.forEach(measure -> outputs.add(ExpressionText.of(measure)));
        lines.add("  Group by: " + listed(outputs.subList(0, keys.size())));
        lines.add("  Aggregates: " + listed(outputs.subList(keys.size(), outputs.size())));
        having.forEach(
            test ->
                lines.add(
                    "  Having: "
                        + outputs.get(test.column())
                        + " IN "
                        + ExpressionText.set(test.values())));
      }
    }
    if (!scan.order().isEmpty()) {
      lines.add(
          "  Order by: " + listed(scan.order().stream().map(key -> sorted(key, outputs)).toList()));
    }
    if (scan.limit() != Scan.NO_LIMIT) {
      lines.add("  Limit: " + scan.limit());
    }
  }

  private static void addFigures(ScanStats stats, boolean ran, List<String> lines) {
    lines.add("  Blocks: " + stats.blocks());
    lines.add("    removed by the window: " + stats.skippedByWindow());
    lines.add("    removed by bounds: " + stats.skippedByBounds());
    lines.add("    removed by value counts: " + stats.skippedByValues());
    lines.add("    removed by Bloom filters: " + stats.skippedByBloom());
    if (ran) {
      lines.add("    removed by the limit: " + stats.skippedByLimit());
      lines.add("    answered from summaries: " + stats.summarized());
      lines.add("    scanned: " + stats.scanned());
      lines.add("  Rows scanned: " + stats.rowsScanned());
      lines.add("  Rows returned: " + stats.rowsReturned());
    }
  }

  private static String sorted(Scan.SortKey key, List<String> outputs) {
    return outputs.get(key.column())
        + (key.descending() ? " DESC" : "")
        + (key.nullsFirst() ? " NULLS FIRST" : "");
  }

  private static String listed(List<String> items) {
    return items.isEmpty() ? "none" : String.join(", ", items);
  }
}
