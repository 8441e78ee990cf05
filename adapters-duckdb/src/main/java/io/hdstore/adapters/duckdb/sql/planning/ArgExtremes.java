package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Measure.Aggregate;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Recognizes a SELECT whose aggregates are all like {@code arg_max(status, time)}. */
final class ArgExtremes {
  private static final Map<String, Aggregate> ENDS =
      Map.of(
          "arg_max", Aggregate.MAX,
          "max_by", Aggregate.MAX,
          "max", Aggregate.MAX,
          "arg_min", Aggregate.MIN,
          "min_by", Aggregate.MIN,
          "min", Aggregate.MIN);

  private ArgExtremes() {}

  static @Nullable FirstOfEach of(Clauses select) {
    List<ObjectNode> calls = select.parts().filter(ArgExtremes::isCall).toList();
    if (calls.stream().allMatch(Selects::isCommonAggregate)
        || !select.arePure(ArgExtremes::isCall)) {
      return null;
    }
    Set<Measure> unfiltered = new LinkedHashSet<>();
    Set<Measure> ends = new LinkedHashSet<>();
    for (ObjectNode call : calls) {
      Term value = select.ofFields(Nodes.arguments(call).getLast());
      Term given = select.ofFields(Nodes.arguments(call).getFirst());
      if (value == null || given == null || !Clauses.isNumber(value)) {
        return null;
      }
      Aggregate end = Objects.requireNonNull(ENDS.get(Nodes.function(call)));
      unfiltered.add(Measure.of(end, value.expression()));
      if (!(given.expression() instanceof Expression.FieldValue(Field field)) || field.nullable()) {
        // DuckDB passes over the rows in which it would give null.
        Expression present = new Expression.Not(new Expression.IsNull(given.expression()));
        ends.add(new Measure(end, value.expression(), present));
      }
    }
    // A group that has only such rows must still appear.
    ends.addAll(unfiltered);
    List<Term> keys = keys(select);
    return keys != null && unfiltered.size() == 1 ? new FirstOfEach(keys, List.copyOf(ends)) : null;
  }

  private static boolean isCall(JsonNode node) {
    return ENDS.containsKey(Nodes.function(node))
        && Nodes.arguments(node).size() == (Selects.isCommonAggregate(node) ? 1 : 2)
        && Nodes.isPlainCall(node)
        && !node.has("filter");
  }

  /** The ends of any coarser grouping set are among those of all the keys together. */
  private static @Nullable List<Term> keys(Clauses select) {
    List<Term> keys = new ArrayList<>();
    boolean byAll = Selects.groupsByAll(select.node());
    if (byAll && select.node().has("having")) {
      // DuckDB would also group by the columns that stand there.
      return null;
    }
    for (ObjectNode written :
        byAll ? select.items() : Nodes.list(select.node(), "group_expressions")) {
      if (isCall(written)) {
        continue;
      }
      ObjectNode item = byAll ? null : select.itemNamedBy(written);
      Term key = select.ofFields(item == null ? written : item);
      if (key == null) {
        return null;
      }
      keys.add(key);
    }
    return keys;
  }
}
