package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Adds up the pairs of rows that a query's joins can try while they notice no interrupt. */
final class JoinWork {
  /** Pairs of rows, times the nodes that are evaluated for each: about a second. */
  private static final double MOST_STEPS = 2e9;

  private double pairs;

  /** Such a join gives rows for whatever pairs it tries, and so notices an interrupt. */
  static boolean isByKeys(JsonNode join) {
    String right = Nodes.lower(Tables.label(join.path("right")));
    Predicate<JsonNode> isKey =
        test -> {
          List<String> one = Nodes.columnPath(test.path("left"));
          List<String> other = Nodes.columnPath(test.path("right"));
          return (Nodes.hasType(test, "COMPARE_EQUAL")
                  || Nodes.hasType(test, "COMPARE_NOT_DISTINCT_FROM"))
              && one.size() == 2
              && other.size() == 2
              && Nodes.sameName(one.getFirst(), right) != Nodes.sameName(other.getFirst(), right);
        };
    return !Nodes.hasType(join.path("right"), "JOIN")
        && (join.has("using_columns")
            || (join.has("condition")
                && Nodes.conjuncts(join.get("condition")).stream().allMatch(isKey)));
  }

  /** A join may try one vector against the whole other side before it notices an interrupt. */
  static double pairs(double rows, double otherRows) {
    return Math.min(ValueCosts.VECTOR_ROWS, Math.min(rows, otherRows)) * Math.max(rows, otherRows);
  }

  void add(double more) {
    pairs += more;
  }

  boolean isBrief(long nodesForEachPair) {
    return pairs * nodesForEachPair <= MOST_STEPS;
  }
}
