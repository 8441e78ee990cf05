package io.hdstore.adapters.duckdb.sql.syntax;

import io.hdstore.adapters.duckdb.sql.runtime.BucketFunctions;
import io.hdstore.adapters.duckdb.sql.runtime.QuantileFunctions;
import io.hdstore.adapters.duckdb.sql.runtime.SketchFunctions;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import tools.jackson.databind.node.ObjectNode;

/**
 * Puts the {@link Approximations} that no scan took over in terms of DuckDB's own aggregates. The
 * results are the same as a scan's.
 */
public final class UnsketchedCalls {
  private UnsketchedCalls() {}

  public static void rewrite(ObjectNode query, Functions functions) {
    List<ObjectNode> nodes = Nodes.all(query);
    Set<ObjectNode> pivoted = Collections.newSetFromMap(new IdentityHashMap<>());
    nodes.stream()
        .flatMap(node -> Nodes.list(node, "aggregates").stream())
        .forEach(aggregate -> pivoted.addAll(Nodes.all(aggregate)));
    for (ObjectNode node : nodes.reversed()) {
      if (Approximations.isQuantile(node)) {
        // A pivot takes only one aggregate, and a window's frames are quicker sorted than counted.
        boolean counted =
            Nodes.is(node, "FUNCTION")
                && !Nodes.flag(node, "distinct")
                && !pivoted.contains(node)
                && Nodes.children(node).stream().allMatch(functions::isPure);
        Build.wrap(node, call -> quantiles(call, counted));
      } else if (Approximations.isCall(node)) {
        Build.wrap(node, UnsketchedCalls::fromValues);
      }
    }
  }

  /**
   * @param counted whether to count numbers by bucket, which reads the argument several times
   */
  private static ObjectNode quantiles(ObjectNode call, boolean counted) {
    ObjectNode value = Nodes.arguments(call).getFirst();
    ObjectNode wanted = Nodes.arguments(call).getLast();
    ObjectNode probes = Build.call(QuantileFunctions.PROBES, Approximations.fractions(wanted));
    ObjectNode found = like(call, "quantile_disc", value, probes);
    if (counted) {
      ObjectNode needed = Build.call(BucketFunctions.LACKS_BUCKETS, value.deepCopy());
      found.set(
          "filter",
          found.has("filter")
              ? Build.conjunction("CONJUNCTION_AND", List.of(needed, Nodes.child(found, "filter")))
              : needed);
      found =
          Build.call(
              BucketFunctions.FOUND,
              like(call, "histogram", Build.call(BucketFunctions.BUCKET, value)),
              like(call, "min", value),
              like(call, "max", value),
              found,
              Approximations.fractions(wanted));
    }
    return Approximations.shapedAs(
        wanted, Build.call(QuantileFunctions.ESTIMATES, found, Approximations.fractions(wanted)));
  }

  private static ObjectNode fromValues(ObjectNode call) {
    ObjectNode values = like(call, "list", Nodes.arguments(call).getFirst());
    ObjectNode sketch =
        Approximations.isTimeHistogram(call)
            ? Build.call(
                SketchFunctions.TIMELINE, values, Build.string(Approximations.scaleOf(call).name()))
            : Build.call(SketchFunctions.DISTRIBUTION, values);
    return Approximations.shown(call, Build.call("list_value", sketch));
  }

  /** Another aggregate over the same rows as the call's. */
  private static ObjectNode like(ObjectNode call, String function, ObjectNode... arguments) {
    ObjectNode other =
        Build.unnamed(call).set("arguments", Build.call(function, arguments).get("arguments"));
    Approximations.rename(other, function);
    return other.deepCopy();
  }
}
