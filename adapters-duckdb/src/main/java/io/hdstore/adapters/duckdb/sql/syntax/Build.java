package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.SqlText;
import io.hdstore.domain.schema.SqlType;
import java.util.Arrays;
import java.util.List;
import java.util.function.UnaryOperator;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/** Makes and changes nodes of a parse tree. */
public final class Build {
  private Build() {}

  public static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }

  public static ObjectNode literal(String kind, String text) {
    ObjectNode node = expression("CONSTANT", "VALUE_CONSTANT");
    node.putObject("literal").put("kind", kind).put("text", text);
    return node;
  }

  public static ObjectNode string(String text) {
    return literal("STRING", text);
  }

  public static ObjectNode integer(long value) {
    return literal("INTEGER", Long.toString(value));
  }

  public static ObjectNode nullLiteral() {
    return literal("NULL_LITERAL", "");
  }

  public static ObjectNode column(String... path) {
    ObjectNode node = expression("COLUMN_REF", "COLUMN_REF");
    Arrays.stream(path).forEach(node.putArray("column_names")::add);
    return node;
  }

  /** The first column of the FROM clause. */
  public static ObjectNode firstColumn() {
    return expression("POSITIONAL_REFERENCE", "POSITIONAL_REFERENCE").put("index", 1);
  }

  public static ObjectNode star() {
    return expression("STAR", "STAR");
  }

  public static ObjectNode call(String function, ObjectNode... arguments) {
    ObjectNode node = expression("FUNCTION", "FUNCTION").put("function_name", function);
    node.putObject("order_bys").put("type", "ORDER_MODIFIER");
    ArrayNode list = node.putArray("arguments");
    for (ObjectNode argument : arguments) {
      list.addObject().set("expression", argument);
    }
    return node;
  }

  public static ObjectNode operator(String type, ObjectNode... operands) {
    ObjectNode node = expression("OPERATOR", type);
    node.putArray("children").addAll(List.of(operands));
    return node;
  }

  public static ObjectNode comparison(String type, ObjectNode left, ObjectNode right) {
    return expression("COMPARISON", type).set("left", left).set("right", right);
  }

  public static ObjectNode conjunction(String type, List<ObjectNode> conditions) {
    ObjectNode node = expression("CONJUNCTION", type);
    node.putArray("children").addAll(conditions);
    return node;
  }

  /** {@code CASE WHEN holds THEN true WHEN fails THEN false END}. */
  static ObjectNode truthByCase(ObjectNode holds, ObjectNode fails) {
    ObjectNode node = expression("CASE", "CASE_EXPR").set("else_expr", nullLiteral());
    ArrayNode checks = node.putArray("case_checks");
    checks.addObject().set("when_expr", holds).set("then_expr", literal("BOOLEAN", "true"));
    checks.addObject().set("when_expr", fails).set("then_expr", literal("BOOLEAN", "false"));
    return node;
  }

  static ObjectNode lambda(String parameter, ObjectNode body) {
    ObjectNode node = expression("LAMBDA", "LAMBDA").put("syntax_type", "LAMBDA_KEYWORD");
    return node.set("lhs", column(parameter)).set("expr", body);
  }

  /** A query as an expression. */
  public static ObjectNode scalar(ObjectNode query) {
    ObjectNode node = expression("SUBQUERY", "SUBQUERY").put("subquery_type", "SCALAR");
    node.putObject("subquery").set("node", query);
    return node.put("comparison_type", "INVALID");
  }

  public static ObjectNode cast(ObjectNode operand, SqlType type) {
    return expression("CAST", "OPERATOR_CAST").set("child", operand).set("type_expr", type(type));
  }

  public static ObjectNode cast(ObjectNode operand, SqlType.Name type) {
    return cast(operand, SqlType.of(type));
  }

  public static ObjectNode select(List<ObjectNode> items, ObjectNode from) {
    ObjectNode node = object().put("type", "SELECT_NODE");
    node.putObject("cte_map");
    node.putArray("select_list").addAll(items);
    return node.set("from_table", from).put("aggregate_handling", "STANDARD_HANDLING");
  }

  /** A query with no FROM clause. */
  public static ObjectNode select(ObjectNode item) {
    return select(List.of(item), object().put("type", "EMPTY"));
  }

  /** A query as a table. */
  public static ObjectNode subquery(ObjectNode query) {
    ObjectNode table = object().put("type", "SUBQUERY");
    table.putObject("subquery").set("node", query);
    return table;
  }

  /** Sets the WHERE clause to all of the conditions. */
  public static void setWhere(ObjectNode select, List<ObjectNode> conditions) {
    if (conditions.isEmpty()) {
      select.remove("where_clause");
    } else if (conditions.size() == 1) {
      select.set("where_clause", conditions.getFirst());
    } else {
      select.set("where_clause", conjunction("CONJUNCTION_AND", conditions));
    }
  }

  /**
   * A node with the same members and no alias, which can be put inside the original's successor.
   */
  public static ObjectNode unnamed(ObjectNode node) {
    ObjectNode copy = object().setAll(node);
    copy.remove("alias");
    return copy;
  }

  /** Turns the target into another node in place. It keeps its alias. */
  public static void replace(ObjectNode target, ObjectNode replacement) {
    String alias = Nodes.alias(target);
    target.removeAll().setAll(replacement);
    if (!alias.isEmpty()) {
      target.put("alias", alias);
    }
  }

  /** Turns the target into what the function makes of it. */
  public static void wrap(ObjectNode target, UnaryOperator<ObjectNode> wrapper) {
    replace(target, wrapper.apply(unnamed(target)));
  }

  private static ObjectNode type(SqlType type) {
    ObjectNode node = expression("TYPE", "TYPE");
    if (type.element() != null) {
      node.put("type_name", "list").putArray("children").add(type(type.element()));
    } else if (type.name() == SqlType.Name.DECIMAL) {
      node.put("type_name", "DECIMAL");
      node.putArray("children").add(integer(type.precision())).add(integer(type.scale()));
    } else {
      node.put("type_name", SqlText.type(type));
    }
    return node;
  }

  private static ObjectNode expression(String expressionClass, String type) {
    return object().put("class", expressionClass).put("type", type);
  }
}
