package io.hdstore.adapters.duckdb.sql.postgres;

import io.hdstore.adapters.duckdb.sql.syntax.ArrayText;
import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** PostgreSQL's names for types, and its way to write an array. */
final class Casts {
  private static final Map<String, String> TYPES =
      Map.of(
          "name", "VARCHAR",
          "sql_identifier", "VARCHAR",
          "character_data", "VARCHAR",
          "cardinal_number", "INTEGER",
          "jsonb", "JSON",
          "oid", Routine.OID);
  private static final Set<String> TEXT_TYPES = Set.of("TEXT", "VARCHAR", "NAME");

  private Casts() {}

  static boolean concerns(String type) {
    return TYPES.containsKey(type) || type.equals("list") || type.startsWith("reg");
  }

  static void renameType(ObjectNode type) {
    String name = TYPES.get(Nodes.lower(Nodes.text(type, "type_name")));
    if (name != null) {
      type.put("type_name", name).remove("qualified_name");
    }
  }

  static boolean isToText(JsonNode node) {
    return TEXT_TYPES.contains(Nodes.castType(node));
  }

  static ObjectNode withoutTextCast(ObjectNode node) {
    return isToText(node) ? withoutTextCast(Nodes.child(node, "child")) : node;
  }

  static boolean isArrayColumn(JsonNode node) {
    Attribute column = CatalogTable.column(columnName(node));
    return column != null && column.isArray();
  }

  /** Without its qualifier, and empty for any other node. */
  static String columnName(JsonNode node) {
    List<String> path = Nodes.columnPath(node);
    return path.isEmpty() ? "" : Nodes.lower(path.getLast());
  }

  /** The elements of an array with no type adapt to the operand, as literals after IN do. */
  static void readAnyOfText(ObjectNode subquery) {
    ObjectNode array = Selects.arrayOfAny(subquery);
    if (array == null || !Nodes.literalKind(array).equals("STRING")) {
      return;
    }
    readArray(array);
    List<ObjectNode> operands = new ArrayList<>(Nodes.arguments(array));
    if (!operands.isEmpty() && Nodes.text(subquery, "comparison_type").equals("COMPARE_EQUAL")) {
      operands.addFirst(Nodes.child(subquery, "child"));
      Build.replace(subquery, Build.operator("COMPARE_IN", operands.toArray(ObjectNode[]::new)));
    }
  }

  /** Makes a list of a literal such as <code>'{a,b}'</code>, and leaves any other node. */
  static void readArray(ObjectNode node) {
    if (Nodes.literalKind(node).equals("STRING") && Nodes.literalText(node).startsWith("{")) {
      ObjectNode[] elements =
          ArrayText.elements(Nodes.literalText(node)).stream()
              .map(element -> element == null ? Build.nullLiteral() : Build.string(element))
              .toArray(ObjectNode[]::new);
      Build.replace(node, Build.call("list_value", elements));
    }
  }
}
