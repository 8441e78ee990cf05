package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.Feed;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Steers a query around three faults of DuckDB 2.0. This is the last step before it runs. */
public final class Workarounds {
  /** Marks a comparison that may give an address a bound. DuckDB ignores the member. */
  static final String ADDRESS_BOUND = "address_bound";

  private static final Map<String, String> OPPOSITES =
      Map.of(
          "COMPARE_EQUAL", "COMPARE_NOTEQUAL",
          "COMPARE_NOTEQUAL", "COMPARE_EQUAL",
          "COMPARE_LESSTHAN", "COMPARE_GREATERTHANOREQUALTO",
          "COMPARE_GREATERTHANOREQUALTO", "COMPARE_LESSTHAN",
          "COMPARE_GREATERTHAN", "COMPARE_LESSTHANOREQUALTO",
          "COMPARE_LESSTHANOREQUALTO", "COMPARE_GREATERTHAN");

  private static final Map<String, String> OPERATORS =
      Map.of(
          "=", "COMPARE_EQUAL",
          "!=", "COMPARE_NOTEQUAL",
          "<", "COMPARE_LESSTHAN",
          "<=", "COMPARE_LESSTHANOREQUALTO",
          ">", "COMPARE_GREATERTHAN",
          ">=", "COMPARE_GREATERTHANOREQUALTO");

  private static final String OPERANDS = "hd_operands";

  /** Repeating operands within repeated operands must not multiply a statement's size. */
  private static final int MAX_NESTED_REPEATS = 6;

  private final Functions functions;

  public Workarounds(Functions functions) {
    this.functions = functions;
  }

  public void apply(ObjectNode query) {
    Nodes.visit(query, node -> GroupByAll.keepGroupsWhole(node, functions));
    avoidComparisonValues(query, "");
    hideAddressBounds(query);
  }

  /**
   * The optimizer merges two constant bounds into a BETWEEN filter that fails on structs, and so on
   * addresses. It does not look inside COALESCE.
   */
  private static void hideAddressBounds(ObjectNode query) {
    for (ObjectNode node : Nodes.all(query)) {
      if (node.remove(ADDRESS_BOUND) != null) {
        Build.wrap(node, test -> Build.operator("OPERATOR_COALESCE", test, Build.nullLiteral()));
      }
    }
  }

  /**
   * On Arm, a comparison of two columns of 128-bit integers gives wrong values, though it filters
   * rightly. So wherever its value is needed, CASE does the filtering. The optimizer that would
   * lift the comparison out of it again is switched off.
   *
   * @param clause the member of the query or join in which the node only filters, if it does
   * @return how many such rewrites lie one inside another
   */
  private int avoidComparisonValues(JsonNode node, String clause) {
    int nested = 0;
    if (node.isArray()) {
      for (JsonNode item : node) {
        nested = Math.max(nested, avoidComparisonValues(item, clause));
      }
      return nested;
    }
    for (Map.Entry<String, JsonNode> member : node.properties()) {
      String inner =
          Nodes.is(node, "CONJUNCTION") ? clause : node.has("class") ? "" : member.getKey();
      nested = Math.max(nested, avoidComparisonValues(member.getValue(), inner));
    }
    if (!node.has("class")) {
      return nested;
    }
    ObjectNode test = (ObjectNode) node;
    spellAsComparison(test);
    if (onlyFilters(test, clause) || !comparesColumns(test)) {
      return nested;
    }
    if (Nodes.contains(test, this::isUnstable)) {
      test = evaluateOperandsOnce(test);
    }
    if (nested == MAX_NESTED_REPEATS) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "The statement is nested too deeply: the limit is "
              + MAX_NESTED_REPEATS
              + " comparisons of columns within one another");
    }
    Build.wrap(test, holds -> Build.truthByCase(holds, opposite(holds).deepCopy()));
    return nested + 1;
  }

  /** {@code a OPERATOR(pg_catalog.<) b} is parsed as a call. */
  private static void spellAsComparison(ObjectNode node) {
    String type = OPERATORS.get(Nodes.function(node));
    List<ObjectNode> operands = type == null ? List.of() : Nodes.arguments(node);
    if (type != null && operands.size() == 2) {
      Build.replace(node, Build.comparison(type, operands.getFirst(), operands.getLast()));
    }
  }

  private boolean comparesColumns(ObjectNode node) {
    String type = Nodes.text(node, "type");
    return (OPPOSITES.containsKey(type)
            || type.equals("COMPARE_BETWEEN")
            || type.equals("COMPARE_IN"))
        && Nodes.children(node).stream().filter(this::varies).limit(2).count() == 2;
  }

  /**
   * CASE repeats the operands, which would change what {@code random} or {@code unnest} gives. So
   * they become the argument of a lambda. Returns the comparison, which is now its body.
   */
  private ObjectNode evaluateOperandsOnce(ObjectNode comparison) {
    List<ObjectNode> operands = new ArrayList<>();
    for (ObjectNode operand : Nodes.children(comparison)) {
      if (varies(operand)) {
        operands.add(Build.unnamed(operand));
        Build.replace(
            operand,
            Build.call("struct_extract", Build.column(OPERANDS), Build.integer(operands.size())));
      }
    }
    ObjectNode body = Build.unnamed(comparison);
    ObjectNode row = Build.call("row", operands.toArray(ObjectNode[]::new));
    ObjectNode results =
        Build.call("list_transform", Build.call("list_value", row), Build.lambda(OPERANDS, body));
    Build.replace(comparison, Build.call("list_extract", results, Build.integer(1)));
    return body;
  }

  /** In HAVING, a comparison that could be a grouping key must change as that key does. */
  private static boolean onlyFilters(JsonNode node, String clause) {
    return switch (clause) {
      case "where_clause", "condition" -> true;
      case "having", "qualify" ->
          Nodes.contains(node, part -> Selects.isCommonAggregate(part) || Nodes.is(part, "WINDOW"));
      default -> false;
    };
  }

  /** What holds when the comparison is false. */
  private static ObjectNode opposite(ObjectNode node) {
    String type = Nodes.text(node, "type");
    return switch (type) {
      case "COMPARE_IN" -> Build.operator("OPERATOR_NOT", Build.unnamed(node));
      case "COMPARE_BETWEEN" ->
          Build.conjunction(
              "CONJUNCTION_OR",
              List.of(
                  Build.comparison(
                      "COMPARE_LESSTHAN", Nodes.child(node, "input"), Nodes.child(node, "lower")),
                  Build.comparison(
                      "COMPARE_GREATERTHAN",
                      Nodes.child(node, "input"),
                      Nodes.child(node, "upper"))));
      default -> Build.unnamed(node).put("type", OPPOSITES.get(type));
    };
  }

  private boolean varies(JsonNode operand) {
    return Selects.readsRows(operand) || Nodes.contains(operand, this::isUnstable);
  }

  private boolean isUnstable(JsonNode node) {
    return Nodes.is(node, "FUNCTION")
        && !Nodes.function(node).equals(Feed.FUNCTION)
        && functions.nature(Nodes.function(node)) == Functions.Nature.UNSTABLE;
  }
}
