package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Functions;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Evaluator;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Network;
import io.hdstore.domain.value.NetworkMap;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs a subquery by itself, ahead of its statement, so that a scan can filter on its values. */
record Subqueries(Planning planning, Scope scope, Policy policy) implements Evaluator {
  static final int MAX_NETWORKS = 500_000;

  private static final int MAX_VALUES = 100_000;

  enum Policy {
    NEVER,
    /** The values take the subquery's place, so it runs once. */
    REPLACE,
    /** DuckDB will run the subquery again, and must get the same rows. */
    REPEAT
  }

  @Override
  public ZoneId zone() {
    return planning.request().zone();
  }

  @Override
  public @Nullable Term fold(ObjectNode expression) {
    return planning.evaluations().fold(expression);
  }

  @Override
  public @Nullable Term scalar(ObjectNode query) {
    List<Term> values =
        policy == Policy.NEVER ? null : run(Build.select(Build.scalar(query.deepCopy())), query);
    return values == null ? null : values.getFirst();
  }

  @Override
  public @Nullable List<Term> values(ObjectNode query) {
    if (policy == Policy.NEVER) {
      return null;
    }
    ObjectNode distinct = Build.select(List.of(Build.star()), Build.subquery(query.deepCopy()));
    distinct.putArray("modifiers").addObject().put("type", "DISTINCT_MODIFIER");
    return atMost(MAX_VALUES, distinct, query);
  }

  @Override
  public @Nullable List<Network> networks(ObjectNode query) {
    if (policy == Policy.NEVER) {
      return null;
    }
    ObjectNode text = Build.cast(Build.firstColumn(), SqlType.Name.TEXT);
    List<Term> texts =
        atMost(MAX_NETWORKS, Build.select(List.of(text), Build.subquery(query.deepCopy())), query);
    if (texts == null) {
      return null;
    }
    List<Network> networks = new ArrayList<>();
    for (Term each : texts) {
      if (each.value() != null) {
        Optional<Network> network = Network.parse(each.value().toString());
        if (network.isEmpty()) {
          return null;
        }
        networks.add(network.get());
      }
    }
    return networks;
  }

  @Override
  public @Nullable NetworkMap labels(long number) {
    NetworkMap map = planning.lookups().map(number);
    return map == null || map.size() > 2 * MAX_NETWORKS + 3 ? null : map;
  }

  private @Nullable List<Term> atMost(int count, ObjectNode wrapper, ObjectNode query) {
    ObjectNode limit = wrapper.withArrayProperty("modifiers").addObject();
    limit.put("type", "LIMIT_MODIFIER").set("limit", Build.integer(count + 1));
    List<Term> values = run(wrapper, query);
    return values == null || values.size() > count ? null : values;
  }

  private @Nullable List<Term> run(ObjectNode wrapper, ObjectNode query) {
    List<ObjectNode> ctes = scope.ctesOf(query);
    if (ctes == null) {
      return null;
    }
    boolean runsAgain =
        policy == Policy.REPEAT
            || ctes.stream().anyMatch(cte -> planning.isShared(Nodes.text(cte, "key")));
    Predicate<JsonNode> varies = node -> isUnstable(node) || (runsAgain && dependsOnOrder(node));
    if (Nodes.contains(query, varies)
        || ctes.stream().anyMatch(cte -> Nodes.contains(cte, varies))) {
      return null;
    }
    ArrayNode with = wrapper.putObject("cte_map").putArray("map");
    ctes.forEach(cte -> with.add(cte.deepCopy()));
    return planning.evaluations().run(wrapper);
  }

  private boolean isUnstable(JsonNode node) {
    return node.has("sample")
        || (nature(node) == Functions.Nature.UNSTABLE && !Nodes.function(node).equals("unnest"));
  }

  private boolean dependsOnOrder(JsonNode node) {
    return Nodes.hasType(node, "LIMIT_MODIFIER")
        || node.has("distinct_on_targets")
        || Nodes.is(node, "WINDOW")
        || Set.of("POSITIONAL", "ASOF", "NEAREST").contains(Nodes.text(node, "ref_type"))
        || (nature(node) == Functions.Nature.AGGREGATE && !Selects.isCommonAggregate(node));
  }

  private Functions.Nature nature(JsonNode node) {
    return Nodes.is(node, "FUNCTION")
        ? planning.tools().functions().nature(Nodes.function(node))
        : Functions.Nature.PURE;
  }
}
