package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Measure.Aggregate;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * A SELECT that needs only the rows at one end of each key's values, such as each host's latest. A
 * first scan finds those ends, and then only rows with one of them, or with no value, are read.
 *
 * @param ends the least or greatest of one argument, under different filters
 */
record FirstOfEach(List<Term> keys, List<Measure> ends) {
  private static final int MAX_KEYS = 100_000;

  /** That of {@code DISTINCT ON (key) … ORDER BY key, time DESC}. */
  static @Nullable FirstOfEach ofDistinctOn(Clauses select) {
    ObjectNode distinct = Selects.modifier(select.node(), "DISTINCT_MODIFIER");
    return distinct != null
            && distinct.has("distinct_on_targets")
            && select.onlyPicksRows(_ -> false)
        ? of(Nodes.list(distinct, "distinct_on_targets"), Selects.orders(select.node()), select)
        : null;
  }

  /** Null unless a scan can work out the keys, and the first term of the order that is no key. */
  static @Nullable FirstOfEach of(
      List<ObjectNode> written, List<ObjectNode> order, Clauses select) {
    List<Term> keys = select.keys(written);
    for (ObjectNode term : order) {
      Term value = select.key(Nodes.child(term, "expression"));
      if (keys == null || value == null) {
        return null;
      }
      if (!keys.contains(value)) {
        Aggregate end = Nodes.hasType(term, "DESCENDING") ? Aggregate.MAX : Aggregate.MIN;
        return Clauses.isNumber(value)
            ? new FirstOfEach(keys, List.of(Measure.of(end, value.expression())))
            : null;
      }
    }
    return null;
  }

  /** What a needed row must pass, or null if finding out might not pay. */
  @Nullable Expression condition(Source source, Filter filter) {
    if (keys.stream().anyMatch(key -> mayBeVaried(key.expression(), source, filter))) {
      return null;
    }
    // Without a key, a guard would let it see past the window that the rows' own scan gets.
    List<Expression> expressions =
        keys.isEmpty() ? List.of(Expression.TRUE) : keys.stream().map(Term::expression).toList();
    var groups = new Scan.Aggregation(expressions, ends);
    Scan scan = new Scan(source.dataset(), filter.expression(), groups, List.of(), MAX_KEYS + 1);
    List<@Nullable Value> found = source.readAhead(scan, expressions.size());
    if (found == null || found.size() > MAX_KEYS * ends.size()) {
      return null;
    }
    Expression argument = ends.getFirst().argument();
    ValueSet values = ValueSet.ofValues(found.stream().filter(Objects::nonNull).toList());
    return new Expression.Or(
        List.of(new Expression.Within(argument, values), new Expression.IsNull(argument)));
  }

  /** What is computed from the time is mostly a bucket of it. */
  private static boolean mayBeVaried(Expression key, Source source, Filter filter) {
    Set<Field> read = new HashSet<>();
    Expression.collectFields(key, read);
    if (!(key instanceof Expression.FieldValue)) {
      read.remove(source.dataset().timeField());
    }
    return read.stream().anyMatch(field -> source.isVaried(field, filter));
  }
}
