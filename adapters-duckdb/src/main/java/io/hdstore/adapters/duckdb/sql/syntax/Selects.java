package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads the clauses of a {@code SELECT_NODE}. */
public final class Selects {
  private static final Set<String> COMMON_AGGREGATES =
      Set.of(
          "count_star",
          "count",
          "sum",
          "min",
          "max",
          "avg",
          "mean",
          "count_if",
          "countif",
          "bool_or",
          "bool_and");

  private Selects() {}

  /** Whether it calls one of the aggregates that a scan can work out. */
  public static boolean isCommonAggregate(JsonNode node) {
    return COMMON_AGGREGATES.contains(Nodes.function(node))
        || QuantileCall.isNamedBy(node)
        || (Approximations.isCall(node) && Nodes.is(node, "FUNCTION"));
  }

  /** Whether the expression is anything but a constant. */
  public static boolean readsRows(JsonNode expression) {
    return Nodes.contains(
        expression,
        node ->
            switch (Nodes.text(node, "class")) {
              case "COLUMN_REF", "STAR", "POSITIONAL_REFERENCE", "SUBQUERY", "WINDOW" -> true;
              default -> isCommonAggregate(node);
            });
  }

  /** Whether a selected item stands for several columns, each with a name of its own. */
  public static boolean expands(JsonNode item) {
    if (Nodes.is(item, "STAR")) {
      return true;
    }
    for (JsonNode member : item) {
      if (member.isContainer() && !Nodes.isQuery(member) && expands(member)) {
        return true;
      }
    }
    return false;
  }

  public static boolean groupsByAll(JsonNode select) {
    return Nodes.text(select, "aggregate_handling").equals("FORCE_AGGREGATES");
  }

  /** Whether it has a GROUP BY or a HAVING clause. */
  public static boolean hasGroups(JsonNode select) {
    return select.has("group_sets") || select.has("having") || groupsByAll(select);
  }

  /** Whether the query is a SELECT with no clause but its list, FROM and WHERE. */
  public static boolean onlyFilters(JsonNode query) {
    return Nodes.hasType(query, "SELECT_NODE")
        && !hasGroups(query)
        && !query.path("cte_map").has("map")
        && query.path("modifiers").isEmpty()
        && !query.has("qualify")
        && !query.has("sample");
  }

  /** Its {@code DISTINCT_MODIFIER}, {@code ORDER_MODIFIER} or {@code LIMIT_MODIFIER}. */
  public static @Nullable ObjectNode modifier(JsonNode select, String type) {
    for (JsonNode modifier : select.path("modifiers")) {
      if (Nodes.hasType(modifier, type)) {
        return (ObjectNode) modifier;
      }
    }
    return null;
  }

  /** The terms of ORDER BY, each with an expression and a direction. */
  public static List<ObjectNode> orders(JsonNode select) {
    ObjectNode modifier = modifier(select, "ORDER_MODIFIER");
    return modifier == null ? List.of() : Nodes.list(modifier, "orders");
  }

  /** The index of the item that a position or an alias names, or -1. The last alias counts. */
  public static int itemNamedBy(JsonNode reference, List<ObjectNode> items) {
    if (Nodes.literalKind(reference).equals("INTEGER")) {
      String text = Nodes.literalText(reference);
      int position = text.length() < 9 && text.indexOf('_') < 0 ? Integer.parseInt(text) : 0;
      return position >= 1 && position <= items.size() ? position - 1 : -1;
    }
    String name = Nodes.bareName(reference);
    for (int i = items.size() - 1; i >= 0 && !name.isEmpty(); i--) {
      if (Nodes.sameName(Nodes.alias(items.get(i)), name)) {
        return i;
      }
    }
    return -1;
  }

  /** Whether it is {@code *} or {@code t.*}, with nothing excluded, replaced or renamed. */
  public static boolean isPlainStar(JsonNode node, String table) {
    return Nodes.is(node, "STAR")
        && node.size()
            == (node.has("relation_name")
                    && Nodes.sameName(Nodes.text(node, "relation_name"), table)
                ? 3
                : 2);
  }

  /** Whether it is the expression of {@code ORDER BY ALL}. */
  public static boolean isAll(JsonNode node) {
    return Nodes.is(node, "STAR") && Nodes.flag(node, "columns") && node.size() == 3;
  }

  /** The array in {@code x = ANY(array)}, which DuckDB parses as a subquery, or else null. */
  public static @Nullable ObjectNode arrayOfAny(JsonNode subquery) {
    JsonNode query = subquery.path("subquery").path("node");
    JsonNode item = query.path("select_list").path(0);
    boolean isPlain =
        Nodes.text(subquery, "subquery_type").equals("ANY")
            && Nodes.hasType(query.path("from_table"), "EMPTY")
            && !query.has("where_clause")
            && !query.has("modifiers");
    return isPlain && Nodes.function(item).equals("unnest") && Nodes.arguments(item).size() == 1
        ? Nodes.arguments(item).getFirst()
        : null;
  }

  /** A copy whose expressions can be changed. It shares its FROM, WHERE and WITH clauses. */
  public static ObjectNode copy(ObjectNode select) {
    ObjectNode copy = Build.object().setAll(select);
    for (String clause :
        List.of("select_list", "group_expressions", "having", "qualify", "modifiers")) {
      if (select.has(clause)) {
        copy.set(clause, select.required(clause).deepCopy());
      }
    }
    return copy;
  }
}
