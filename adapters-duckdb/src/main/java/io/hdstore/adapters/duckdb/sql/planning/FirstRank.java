package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Recognizes {@code row_number() OVER (PARTITION BY key ORDER BY time DESC) = 1}. */
final class FirstRank {
  /** Marks a window of whose rows a reader keeps only the first. DuckDB ignores the member. */
  private static final String KEEPS_FIRST = "keeps_first";

  private static final Set<String> RANKS =
      Set.of("WINDOW_ROW_NUMBER", "WINDOW_RANK", "WINDOW_RANK_DENSE");
  private static final Map<String, String> FIRST_BY_COMPARISON =
      Map.of("COMPARE_EQUAL", "1", "COMPARE_LESSTHANOREQUALTO", "1", "COMPARE_LESSTHAN", "2");

  private FirstRank() {}

  /** Tells a subquery, or a CTE with no other reader, that this SELECT's WHERE makes the test. */
  static void tellInner(ObjectNode select, Scope scope, Planning planning) {
    ObjectNode table = Nodes.child(select, "from_table");
    List<ObjectNode> ranks = tested(select.get("where_clause"));
    Scope.Definition inner = ranks.isEmpty() ? null : scope.definition(table);
    if (inner == null
        || !Selects.onlyFilters(inner.query())
        || (Tables.isNamed(table) && planning.isShared(Tables.name(table)))) {
      return;
    }
    Source source = Source.of(Nodes.child(inner.query(), "from_table"), inner.scope(), planning);
    if (source == null) {
      return;
    }
    for (ObjectNode rank : ranks) {
      String name = Nodes.nameUnder(rank, Tables.labelOrDefault(table));
      ObjectNode item = new Clauses(inner.query(), source).itemNamedBy(Build.column(name));
      if (item != null && Nodes.is(item, "WINDOW")) {
        item.put(KEEPS_FIRST, true);
      }
    }
  }

  static @Nullable FirstOfEach of(Clauses select) {
    Stream<ObjectNode> qualified =
        tested(select.node().get("qualify")).stream()
            .map(
                rank ->
                    Nodes.is(rank, "COLUMN_REF")
                        ? Objects.requireNonNullElse(select.itemNamedBy(rank), rank)
                        : rank);
    ObjectNode window =
        Stream.concat(qualified, select.items().stream().filter(it -> it.has(KEEPS_FIRST)))
            .filter(it -> RANKS.contains(Nodes.text(it, "type")) && !it.has("arg_orders"))
            .findFirst()
            .orElse(null);
    // Another window would miss the rows that are left out.
    return window != null
            && select.onlyPicksRows(part -> Build.unnamed(part).equals(Build.unnamed(window)))
        ? FirstOfEach.of(Nodes.list(window, "partitions"), Nodes.list(window, "orders"), select)
        : null;
  }

  /** The expressions that a condition holds to at most 1. */
  private static List<ObjectNode> tested(@Nullable JsonNode condition) {
    return Nodes.conjuncts(condition).stream()
        .filter(
            test ->
                Nodes.literalKind(test.path("right")).equals("INTEGER")
                    && Nodes.literalText(test.path("right"))
                        .equals(FIRST_BY_COMPARISON.get(Nodes.text(test, "type"))))
        .map(test -> Nodes.child(test, "left"))
        .toList();
  }
}
