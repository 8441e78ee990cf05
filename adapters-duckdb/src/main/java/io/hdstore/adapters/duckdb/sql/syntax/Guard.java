package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Set;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ObjectNode;

/**
 * Refuses whatever could reach beyond datasets. The planner does the same for table names, and
 * DuckDB's own locked configuration stands behind both.
 */
final class Guard {
  private static final Set<String> QUERIES =
      Set.of("SELECT_NODE", "SET_OPERATION_NODE", "RECURSIVE_CTE_NODE");

  private static final Set<String> TABLE_FUNCTIONS =
      Set.of(
          "range",
          "generate_series",
          "unnest",
          FlowFunctions.RATES,
          "json_each",
          "json_tree",
          "pg_timezone_names",
          "pg_get_keywords",
          "string_to_array");

  /**
   * They show or change the engine's state, bind SQL that we have not seen, or cannot be stopped.
   * Those that PostgreSQL has too, such as {@code current_setting}, are always replaced by ours.
   */
  private static final Pattern REFUSED_FUNCTIONS =
      Pattern.compile(
          "hd_.*|__.*|duckdb_.*|current_(query|query_id|connection_id)|getenv|getvariable"
              + "|json_serialize_plan|write_log|setseed|(next|curr|set)val|index_key|get_block_size"
              + "|sleep_ms|pg_sleep");

  /** DuckDB writes some function names without quotes, so any other name could become SQL. */
  private static final Pattern PLAIN_NAME = Pattern.compile("\\w+");

  private static final Pattern OPERATOR = Pattern.compile("(?!.*(--|/\\*))[-+*/<>=~!@#%^&|?]+");

  private Guard() {}

  static void check(ObjectNode query) {
    Nodes.visit(query, Guard::checkNode);
  }

  private static void checkNode(ObjectNode node) {
    String type = Nodes.text(node, "type");
    if (Nodes.isQuery(node) && !QUERIES.contains(type)) {
      throw refused("A statement that writes is not supported: SQL only reads datasets");
    }
    if (type.equals("TABLE_FUNCTION")) {
      String name = Nodes.function(Nodes.child(node, "function"));
      if (!TABLE_FUNCTIONS.contains(name)) {
        throw refused("The table function " + name + " is not available: SQL only reads datasets");
      }
    }
    if (type.equals("SHOW_REF") && !node.has("query")) {
      throw refused("Name the dataset to describe. SHOW TABLES lists them");
    }
    if (node.has("at_clause")) {
      throw refused("A dataset has no earlier versions to read with AT");
    }
    if (node.has("function_name")) {
      // That name would pass by the functions that we put in the place of DuckDB's.
      if (Nodes.strings(node.path("qualified_name"), "path").stream()
          .anyMatch("system"::equalsIgnoreCase)) {
        throw refused("Call a function without the name of the system catalog");
      }
      checkFunction(Nodes.lower(Nodes.text(node, "function_name")));
    }
    if (Nodes.is(node, "PARAMETER") && !Nodes.text(node, "identifier").matches("[1-9][0-9]{0,4}")) {
      throw refused("Parameters are numbered, as in $1, up to $99999");
    }
  }

  private static void checkFunction(String name) {
    if (!PLAIN_NAME.matcher(name).matches() && !OPERATOR.matcher(name).matches()) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "There is no function \"" + name + "\"");
    }
    if (REFUSED_FUNCTIONS.matcher(name).matches()) {
      throw refused("The function " + name + " is not available");
    }
  }

  private static HdException refused(String message) {
    return new HdException(ErrorCode.UNSUPPORTED_STATEMENT, message);
  }
}
