package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.NetworkFunctions;
import io.hdstore.domain.schema.SqlType;
import java.util.List;
import tools.jackson.databind.node.ObjectNode;

/**
 * Spells {@code in_network} between two columns as two inequalities. DuckDB joins on those by
 * sorting, where for a function it would try every pair of rows.
 */
public final class NetworkJoins {
  private NetworkJoins() {}

  public static void apply(ObjectNode query, Functions functions) {
    for (ObjectNode node : Nodes.all(query)) {
      for (String clause : List.of("condition", "where_clause")) {
        for (ObjectNode condition : Nodes.conjuncts(node.get(clause))) {
          NetworkTest test = NetworkTest.of(condition);
          if (test != null
              && test.addresses().size() == 1
              && Selects.readsRows(test.network())
              && functions.isPure(condition)) {
            Build.replace(condition, between(test.addresses().getFirst(), test.network()));
          }
        }
      }
    }
  }

  private static ObjectNode between(ObjectNode address, ObjectNode network) {
    ObjectNode key =
        Build.call(NetworkFunctions.ADDRESS_KEY, Build.cast(address, SqlType.Name.ADDRESS));
    ObjectNode text = Build.cast(network, SqlType.Name.TEXT);
    return Build.conjunction(
        "CONJUNCTION_AND",
        List.of(
            Build.comparison(
                "COMPARE_GREATERTHANOREQUALTO", key, Build.call(NetworkFunctions.FIRST_KEY, text)),
            Build.comparison(
                "COMPARE_LESSTHANOREQUALTO",
                key.deepCopy(),
                Build.call(NetworkFunctions.LAST_KEY, text.deepCopy()))));
  }
}
