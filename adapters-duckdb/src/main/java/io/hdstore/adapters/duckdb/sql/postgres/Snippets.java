package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.runtime.DuckDb;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Parse trees of SQL that we wrote, and which the guard therefore does not see. */
final class Snippets {
  private final DuckDb duckDb;
  private final JsonMapper json = new JsonMapper();
  private final Map<String, ObjectNode> trees = new ConcurrentHashMap<>();

  Snippets(DuckDb duckDb) {
    this.duckDb = duckDb;
  }

  /**
   * @param text one of a fixed few, which names each argument at most once so that nesting cannot
   *     multiply a tree
   */
  ObjectNode expression(String text, List<ObjectNode> arguments) {
    ObjectNode expression = Nodes.list(query("SELECT " + text), "select_list").getFirst();
    for (ObjectNode node : Nodes.all(expression)) {
      if (Nodes.is(node, "PARAMETER")) {
        Build.replace(node, arguments.get(Integer.parseInt(Nodes.text(node, "identifier")) - 1));
      }
    }
    return expression;
  }

  ObjectNode cast(ObjectNode operand, String type) {
    return expression("CAST($1 AS " + type + ")", List.of(operand));
  }

  ObjectNode query(String text) {
    return trees.computeIfAbsent(text, this::parse).deepCopy();
  }

  private ObjectNode parse(String text) {
    ObjectNode query =
        Nodes.child(json.readTree(duckDb.parse(text)).path("statements").path(0), "node");
    Nodes.visit(query, node -> node.remove(List.of("query_location", "query_location_length")));
    return query;
  }
}
