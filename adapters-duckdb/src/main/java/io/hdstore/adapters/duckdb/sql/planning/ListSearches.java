package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.NetworkTest;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.domain.value.Network;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * Turns {@code EXISTS (SELECT … FROM list WHERE in_network(address, network) AND …)} into a lookup
 * of the address among the list's networks. DuckDB would try every pair of the two.
 */
record ListSearches(Planning planning, Subqueries subqueries) {
  /** Rewrites those in a query's own clauses, and none in the queries inside it. */
  static void rewrite(ObjectNode query, Scope scope, Planning planning) {
    new ListSearches(planning, new Subqueries(planning, scope, Subqueries.Policy.REPLACE))
        .rewriteParts(query);
  }

  private void rewriteParts(ObjectNode node) {
    for (ObjectNode part : Nodes.children(node)) {
      if (Nodes.text(part, "subquery_type").equals("EXISTS")) {
        rewriteExists(part);
      } else if (!Nodes.isQuery(part)) {
        rewriteParts(part);
      }
    }
  }

  private void rewriteExists(ObjectNode exists) {
    ObjectNode query = Nodes.child(Nodes.child(exists, "subquery"), "node");
    List<ObjectNode> conditions =
        onlyFilters(query) ? Nodes.conjuncts(query.get("where_clause")) : List.of();
    for (ObjectNode condition : conditions) {
      NetworkTest test = NetworkTest.of(condition);
      if (test != null
          && test.addresses().stream().allMatch(address -> readsOnlyOuterColumns(address, query))) {
        List<ObjectNode> others = new ArrayList<>(conditions);
        others.remove(condition);
        List<Network> listed = subqueries.networks(reading(query, test.network(), others));
        if (listed != null) {
          Build.replace(exists, planning.lookups().anyListed(test.addresses(), listed));
        }
        return;
      }
    }
  }

  /** Whether the query has a row just when its FROM clause has one that passes its WHERE clause. */
  private static boolean onlyFilters(ObjectNode query) {
    return Selects.onlyFilters(query)
        && Nodes.list(query, "select_list").stream()
            .allMatch(
                item ->
                    Nodes.is(item, "CONSTANT")
                        || Nodes.is(item, "COLUMN_REF")
                        || Selects.isPlainStar(item, ""));
  }

  private boolean readsOnlyOuterColumns(ObjectNode address, ObjectNode query) {
    return planning.tools().functions().isPure(address)
        && Nodes.all(address).stream()
            .allMatch(
                node ->
                    Nodes.is(node, "COLUMN_REF")
                        ? isOuterColumn(node, query)
                        : !Views.isOpaque(node));
  }

  /** DuckDB tells whether the query's own tables have the name, by binding it with no others. */
  private boolean isOuterColumn(ObjectNode column, ObjectNode query) {
    if (Selects.itemNamedBy(column, Nodes.list(query, "select_list")) >= 0) {
      return false;
    }
    ObjectNode count = Build.call("count", column);
    return subqueries.values(reading(query, count, List.of(Build.literal("BOOLEAN", "false"))))
            == null
        && !planning.evaluations().isExhausted();
  }

  private static ObjectNode reading(
      ObjectNode query, ObjectNode item, List<ObjectNode> conditions) {
    ObjectNode select = Build.select(List.of(item), Nodes.child(query, "from_table"));
    Build.setWhere(select, conditions);
    return select;
  }
}
