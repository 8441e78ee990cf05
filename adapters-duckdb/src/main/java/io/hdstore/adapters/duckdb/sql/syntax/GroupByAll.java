package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Under GROUP BY ALL, DuckDB also groups by every column that HAVING reads outside its aggregates.
 * A test of a computed key would split the groups, so it tests the key of a group's first row.
 */
final class GroupByAll {
  /**
   * Marks a selected name that no known column has, with whether all columns are known. DuckDB
   * ignores the member.
   */
  private static final String NO_COLUMN = "no_column";

  private final Functions functions;
  private final List<ObjectNode> items;
  private final List<ObjectNode> aggregating = new ArrayList<>();
  private final List<ObjectNode> computedKeys = new ArrayList<>();

  private GroupByAll(Functions functions, List<ObjectNode> items) {
    this.functions = functions;
    this.items = items;
    for (ObjectNode item : items) {
      if (reads(item, this::aggregates)) {
        aggregating.add(item);
      } else if (Nodes.is(item, "STAR")
          ? item.has("replace_list")
          : !isColumn(item) && reads(item, this::varies)) {
        computedKeys.add(item);
      }
    }
  }

  /** Only with the tables' columns at hand can an alias be told from a column of its name. */
  static void markAliases(JsonNode select, Names names) {
    if (isAffected(select)) {
      for (ObjectNode item : Nodes.list(select, "select_list")) {
        Nodes.all(item).stream()
            .filter(node -> !Nodes.bareName(node).isEmpty())
            .filter(node -> !names.knowsColumn(Nodes.bareName(node)))
            .forEach(node -> node.put(NO_COLUMN, names.isComplete()));
      }
    }
  }

  static void keepGroupsWhole(ObjectNode select, Functions functions) {
    List<ObjectNode> items = isAffected(select) ? Nodes.list(select, "select_list") : List.of();
    if (!items.isEmpty() && items.stream().noneMatch(item -> Selects.isPlainStar(item, ""))) {
      new GroupByAll(functions, items).rewrite(Nodes.child(select, "having"));
    }
  }

  private static boolean isAffected(JsonNode select) {
    return Selects.groupsByAll(select) && select.has("having");
  }

  private void rewrite(ObjectNode node) {
    ObjectNode named = itemNamedBy(node);
    if (named != null) {
      if (computedKeys.contains(named)) {
        testOnFirstRow(node, named);
      }
    } else if (computedKeys.stream().anyMatch(key -> isAlike(key, node))
        && !reads(node, this::hidesColumn)) {
      testOnFirstRow(node, node);
    } else if (isColumn(node)) {
      if (items.stream().noneMatch(item -> isAlike(item, node))
          && computedKeys.stream().anyMatch(key -> mayRead(key, node))) {
        throw refusal();
      }
    } else if (!isAggregate(node) && !Nodes.isQuery(node)) {
      Nodes.children(node).forEach(this::rewrite);
    }
  }

  private void testOnFirstRow(ObjectNode node, ObjectNode key) {
    if (Selects.expands(key) || reads(key, part -> cannotBeRepeated(part, key))) {
      throw refusal();
    }
    Build.replace(node, Build.call("first", Build.unnamed(key)));
  }

  /** Whether it or one of its parts passes the test, outside any subquery. */
  private static boolean reads(ObjectNode node, Predicate<ObjectNode> test) {
    return test.test(node)
        || (!Nodes.isQuery(node) && Nodes.children(node).stream().anyMatch(it -> reads(it, test)));
  }

  private static boolean mayRead(ObjectNode key, ObjectNode column) {
    return reads(key, part -> isColumn(part) && (!areNames(part, column) || isAlike(part, column)));
  }

  /** A name may or may not have its table before it. */
  private static boolean isAlike(ObjectNode one, ObjectNode other) {
    if (areNames(one, other)) {
      List<String> left = Nodes.columnPath(one).reversed();
      List<String> right = Nodes.columnPath(other).reversed();
      return IntStream.range(0, Math.min(left.size(), right.size()))
          .allMatch(i -> Nodes.sameName(left.get(i), right.get(i)));
    }
    List<ObjectNode> left = Nodes.children(one);
    List<ObjectNode> right = Nodes.children(other);
    return left.size() == right.size()
        && ownMembers(one).equals(ownMembers(other))
        && IntStream.range(0, left.size()).allMatch(i -> isAlike(left.get(i), right.get(i)));
  }

  private static ObjectNode ownMembers(ObjectNode node) {
    return Build.object().setAll(node).removeIf(JsonNode::isContainer).without("alias");
  }

  private static boolean areNames(ObjectNode one, ObjectNode other) {
    return Nodes.is(one, "COLUMN_REF") && Nodes.is(other, "COLUMN_REF");
  }

  /** In HAVING, an alias comes before a column. */
  private boolean hidesColumn(ObjectNode node) {
    ObjectNode named = itemNamedBy(node);
    return named != null && !isAlike(named, node);
  }

  private @Nullable ObjectNode itemNamedBy(ObjectNode node) {
    int item = Nodes.is(node, "COLUMN_REF") ? Selects.itemNamedBy(node, items) : -1;
    return item < 0 ? null : items.get(item);
  }

  private boolean aggregates(ObjectNode node) {
    return isAggregate(node)
        || Nodes.is(node, "WINDOW")
        || (Nodes.flag(node, NO_COLUMN) && aggregating.contains(itemNamedBy(node)));
  }

  /** A name that is no column's varies only as the alias of a key. */
  private boolean varies(ObjectNode node) {
    if (!Nodes.flag(node, NO_COLUMN)) {
      return isColumn(node);
    }
    ObjectNode named = itemNamedBy(node);
    return named != null && (isColumn(named) || computedKeys.contains(named));
  }

  private static boolean isColumn(ObjectNode node) {
    return switch (Nodes.text(node, "class")) {
      case "COLUMN_REF", "STAR", "POSITIONAL_REFERENCE" -> true;
      default -> false;
    };
  }

  private boolean isAggregate(ObjectNode node) {
    return functions.nature(Nodes.function(node)) == Functions.Nature.AGGREGATE;
  }

  /** An aggregate's argument cannot name an alias. */
  private boolean cannotBeRepeated(ObjectNode node, ObjectNode key) {
    ObjectNode named = node.has(NO_COLUMN) ? itemNamedBy(node) : null;
    return functions.isVolatile(Nodes.function(node)) || (named != null && !named.equals(key));
  }

  private static HdException refusal() {
    return new HdException(
        ErrorCode.INVALID_STATEMENT,
        "Under GROUP BY ALL, this HAVING could split the groups of a computed key. List the keys"
            + " after GROUP BY, or move the condition to WHERE");
  }
}
