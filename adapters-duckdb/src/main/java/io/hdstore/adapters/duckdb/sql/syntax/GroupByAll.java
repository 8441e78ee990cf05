package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * Under GROUP BY ALL, DuckDB also groups by every column that HAVING reads outside its aggregates.
 * A test of a computed key would then split the groups, so such a query gets its keys by position.
 */
record GroupByAll(Functions functions) {
  void spellOut(ObjectNode select) {
    if (!Selects.groupsByAll(select) || !select.has("having")) {
      return;
    }
    List<ObjectNode> items = Nodes.list(select, "select_list");
    List<ObjectNode> keys = new ArrayList<>();
    List<ObjectNode> positions = new ArrayList<>();
    for (int i = 0; i < items.size(); i++) {
      ObjectNode item = items.get(i);
      if (Nodes.contains(item, this::isOpaque) || mayReadAggregate(item, items)) {
        return;
      }
      if (readsLoosely(item, _ -> false)) {
        if (Nodes.contains(item, this::isAggregate)) {
          return;
        }
        keys.add(Build.unnamed(item));
        positions.add(Build.integer(i + 1));
      }
    }
    Predicate<ObjectNode> isSelected =
        node ->
            keys.contains(node)
                || (Nodes.is(node, "COLUMN_REF") && Selects.itemNamedBy(node, items) >= 0);
    if (keys.stream().anyMatch(key -> !Nodes.is(key, "COLUMN_REF"))
        && !readsLoosely(Nodes.child(select, "having"), isSelected)) {
      select.put("aggregate_handling", "STANDARD_HANDLING");
      select.putArray("group_expressions").addAll(positions);
      IntStream.range(0, positions.size()).forEach(select.putArray("group_sets").addArray()::add);
    }
  }

  /** Whether it reads a column outside its aggregates and the parts that are known. */
  private boolean readsLoosely(ObjectNode node, Predicate<ObjectNode> isKnown) {
    return !isAggregate(node)
        && !isKnown.test(node)
        && (Nodes.is(node, "COLUMN_REF")
            || Nodes.children(node).stream().anyMatch(child -> readsLoosely(child, isKnown)));
  }

  /** By its alias, which would make the item no key. */
  private boolean mayReadAggregate(ObjectNode item, List<ObjectNode> items) {
    return readsLoosely(
        item,
        node -> {
          int named = Selects.itemNamedBy(node, items);
          return Nodes.is(node, "COLUMN_REF")
              && (named < 0 || !Nodes.contains(items.get(named), this::isAggregate));
        });
  }

  private boolean isAggregate(JsonNode node) {
    return Nodes.is(node, "FUNCTION")
        && functions.nature(Nodes.function(node)) == Functions.Nature.AGGREGATE;
  }

  private boolean isOpaque(JsonNode node) {
    return switch (Nodes.text(node, "class")) {
      case "STAR", "POSITIONAL_REFERENCE", "LAMBDA", "SUBQUERY", "WINDOW" -> true;
      case "FUNCTION" -> functions.nature(Nodes.function(node)) == Functions.Nature.UNSTABLE;
      default -> false;
    };
  }
}
