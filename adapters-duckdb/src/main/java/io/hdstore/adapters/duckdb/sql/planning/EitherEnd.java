package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.NetworkTest;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.LongStream;
import tools.jackson.databind.node.ObjectNode;

/**
 * Rewrites a join on {@code a <<= net OR b <<= net}, for which DuckDB would try every pair of rows.
 * Each row comes once for each address and is joined on that one, unless an earlier one matches
 * too.
 */
final class EitherEnd {
  private EitherEnd() {}

  /**
   * @param condition tests the source's addresses, and removes the rows that fail it
   */
  static void rewrite(ObjectNode select, Source source, ObjectNode condition, NetworkTest test) {
    if (!mayAddColumn(select, source)) {
      return;
    }
    String end = source.planning().names().nameFor(condition.deepCopy());
    List<ObjectNode> addresses = test.addresses();
    List<ObjectNode> tests = new ArrayList<>();
    ObjectNode chosen = addresses.getLast();
    for (int i = addresses.size() - 2; i >= 0; i--) {
      ObjectNode reached =
          Build.comparison("COMPARE_LESSTHANOREQUALTO", Build.column(end), Build.integer(i));
      ObjectNode matched = inNetwork(addresses.get(i), test);
      chosen = Build.call("if", reached.deepCopy(), addresses.get(i), chosen);
      tests.add(
          Build.call(
              "if", reached, truth(true), Build.call("if", matched, truth(false), truth(true))));
    }
    tests.addFirst(inNetwork(chosen, test));
    Build.replace(condition, Build.conjunction("CONJUNCTION_AND", tests));

    for (ObjectNode item : Nodes.list(select, "select_list")) {
      if (Selects.isPlainStar(item, source.label())) {
        item.putArray("exclude_list").add(end);
      }
    }
    ObjectNode[] ends =
        LongStream.range(0, addresses.size()).mapToObj(Build::integer).toArray(ObjectNode[]::new);
    ObjectNode each = Build.call("unnest", Build.call("list_value", ends)).put("alias", end);
    Build.wrap(
        source.table(), table -> Build.subquery(Build.select(List.of(Build.star(), each), table)));
  }

  /** Not where the query could see the column, or where a row's copies would both survive. */
  private static boolean mayAddColumn(ObjectNode select, Source source) {
    ObjectNode rest = Build.object().setAll(select);
    rest.putArray("select_list")
        .addAll(
            Nodes.list(select, "select_list").stream()
                .filter(item -> !Selects.isPlainStar(item, source.label()))
                .toList());
    return !Reading.ofSelect(rest, source).meansEveryColumn()
        && !Nodes.contains(
            select.path("from_table"), node -> Nodes.text(node, "join_type").equals("SEMI"));
  }

  private static ObjectNode inNetwork(ObjectNode address, NetworkTest test) {
    return Build.call("in_network", address.deepCopy(), test.network().deepCopy());
  }

  private static ObjectNode truth(boolean value) {
    return Build.literal("BOOLEAN", Boolean.toString(value));
  }
}
