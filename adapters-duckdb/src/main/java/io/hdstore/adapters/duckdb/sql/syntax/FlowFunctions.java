package io.hdstore.adapters.duckdb.sql.syntax;

import tools.jackson.databind.JsonNode;

/** The functions that read a table which they are given by name. The planner rewrites them. */
public final class FlowFunctions {
  public static final String LOOKUP = "lookup";
  public static final String RATES = "flow_rates";

  private FlowFunctions() {}

  public static boolean readsTable(JsonNode node) {
    return Nodes.function(node).equals(LOOKUP) || Nodes.function(node).equals(RATES);
  }
}
