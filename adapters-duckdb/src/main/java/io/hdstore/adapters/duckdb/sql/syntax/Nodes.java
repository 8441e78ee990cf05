package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Reads the JSON that {@code json_serialize_sql} gives. A member that has its default value is
 * absent, so an absent one reads as empty.
 */
public final class Nodes {
  private Nodes() {}

  public static String text(JsonNode node, String member) {
    JsonNode value = node.get(member);
    return value != null && value.isString() ? value.stringValue() : "";
  }

  public static boolean flag(JsonNode node, String member) {
    JsonNode value = node.get(member);
    return value != null && value.isBoolean() && value.booleanValue();
  }

  public static ObjectNode child(JsonNode node, String member) {
    return (ObjectNode) node.required(member);
  }

  /** The objects in an array. */
  public static List<ObjectNode> list(JsonNode node, String member) {
    List<ObjectNode> items = new ArrayList<>();
    for (JsonNode item : node.path(member)) {
      items.add((ObjectNode) item);
    }
    return items;
  }

  public static List<String> strings(JsonNode node, String member) {
    List<String> items = new ArrayList<>(2);
    for (JsonNode item : node.path(member)) {
      items.add(item.stringValue());
    }
    return items;
  }

  /** Whether this is an expression of the class, such as {@code FUNCTION}. */
  public static boolean is(JsonNode node, String expressionClass) {
    return text(node, "class").equals(expressionClass);
  }

  /** Whether this is a query, table, modifier or expression of the type. */
  public static boolean hasType(JsonNode node, String type) {
    return text(node, "type").equals(type);
  }

  public static boolean isQuery(JsonNode node) {
    return text(node, "type").endsWith("_NODE");
  }

  public static String alias(JsonNode node) {
    return text(node, "alias");
  }

  /** A selected item's alias, or else the name of the column that it is, and otherwise empty. */
  public static String shownName(JsonNode item) {
    List<String> path = columnPath(item);
    return item.has("alias") || path.isEmpty() ? alias(item) : path.getLast();
  }

  /** The name of a called function or operator, in lower case, and otherwise empty. */
  public static String function(JsonNode node) {
    return is(node, "FUNCTION") ? lower(text(node, "function_name")) : "";
  }

  public static List<ObjectNode> arguments(JsonNode call) {
    List<ObjectNode> arguments = new ArrayList<>();
    for (JsonNode argument : call.path("arguments")) {
      arguments.add(child(argument, "expression"));
    }
    return arguments;
  }

  /** Whether it has no schema, no ORDER BY, no named argument and no EXPORT_STATE. */
  public static boolean isPlainCall(JsonNode call) {
    return !call.has("schema")
        && !call.path("order_bys").has("orders")
        && !flag(call, "export_state")
        && list(call, "arguments").stream().noneMatch(argument -> argument.has("name"));
  }

  /** The parts of a column's name, and none for any other node. */
  public static List<String> columnPath(JsonNode node) {
    return strings(node, "column_names");
  }

  /** The name of a column that has no qualifier, and otherwise empty. */
  public static String bareName(JsonNode node) {
    List<String> path = columnPath(node);
    return path.size() == 1 ? path.getFirst() : "";
  }

  /** The name of a column that has this table's qualifier or none, and otherwise empty. */
  public static String nameUnder(JsonNode node, String table) {
    List<String> path = columnPath(node);
    boolean ours = path.size() == 1 || (path.size() == 2 && sameName(path.getFirst(), table));
    return ours ? path.getLast() : "";
  }

  /** Such as {@code INTEGER}, {@code NUMERIC} or {@code STRING}, or empty for no literal. */
  public static String literalKind(JsonNode node) {
    return text(node.path("literal"), "kind");
  }

  public static String literalText(JsonNode node) {
    return text(node.path("literal"), "text");
  }

  /** The name of a cast's type in upper case, or empty for no cast. */
  public static String castType(JsonNode node) {
    return text(node.path("type_expr"), "type_name").toUpperCase(Locale.ROOT);
  }

  /** DuckDB ignores the case of ASCII letters only, and we must resolve names just as it does. */
  public static String lower(String name) {
    char[] letters = name.toCharArray();
    for (int i = 0; i < letters.length; i++) {
      if (letters[i] >= 'A' && letters[i] <= 'Z') {
        letters[i] = Character.toLowerCase(letters[i]);
      }
    }
    return new String(letters);
  }

  public static boolean sameName(String one, String other) {
    return one.equals(other) || (one.equalsIgnoreCase(other) && lower(one).equals(lower(other)));
  }

  /** The nearest objects below this one, through any arrays. */
  public static List<ObjectNode> children(JsonNode node) {
    List<ObjectNode> children = new ArrayList<>();
    addChildren(node, children);
    return children;
  }

  /** Visits this object and then all those below it. */
  public static void visit(ObjectNode node, Consumer<ObjectNode> visitor) {
    visitor.accept(node);
    for (ObjectNode child : children(node)) {
      visit(child, visitor);
    }
  }

  /** This object and all those below it. */
  public static List<ObjectNode> all(ObjectNode node) {
    List<ObjectNode> all = new ArrayList<>();
    visit(node, all::add);
    return all;
  }

  /** Whether this object or one below it passes the test. */
  public static boolean contains(JsonNode node, Predicate<JsonNode> test) {
    if (node.isObject() && test.test(node)) {
      return true;
    }
    for (JsonNode member : node) {
      if (member.isContainer() && contains(member, test)) {
        return true;
      }
    }
    return false;
  }

  /** The conditions that must all hold; none for an absent condition. */
  public static List<ObjectNode> conjuncts(@Nullable JsonNode condition) {
    if (condition == null) {
      return List.of();
    }
    if (!hasType(condition, "CONJUNCTION_AND")) {
      return List.of((ObjectNode) condition);
    }
    List<ObjectNode> all = new ArrayList<>();
    list(condition, "children").forEach(part -> all.addAll(conjuncts(part)));
    return all;
  }

  private static void addChildren(JsonNode node, List<ObjectNode> children) {
    for (JsonNode member : node) {
      if (member instanceof ObjectNode object) {
        children.add(object);
      } else if (member instanceof ArrayNode) {
        addChildren(member, children);
      }
    }
  }
}
