package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.query.Scan;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * One way to divide a SELECT between a scan and DuckDB.
 *
 * @param select what is left for DuckDB, over a table with the scan's {@code columns}
 */
record Draft(ObjectNode select, Scan.Output output, List<ScanColumn> columns, Rest rest) {
  /** What is left to do with the scan's rows, before they are sorted. */
  enum Rest {
    KEEPS_ROWS,
    /** They are groups, and several may make one of the query's. */
    MERGES,
    CHANGES_ROWS
  }

  /** The scan's column that the expression merely names, or -1. */
  int columnOf(JsonNode expression, String label) {
    String name = Nodes.nameUnder(expression, label);
    for (int i = 0; i < columns.size(); i++) {
      if (Nodes.sameName(columns.get(i).name(), name)) {
        return i;
      }
    }
    return -1;
  }
}
