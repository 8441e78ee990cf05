package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Selects;
import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.adapters.duckdb.sql.translation.Term;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * Narrows the scan under {@code ORDER BY expression LIMIT n}, which no scan sorts by. The n-th
 * value among any rows is one that the first n of all rows reach, so a small part of them gives a
 * cutoff.
 */
final class TopByExpression {
  private static final long MAX_LIMIT = 1000;

  private TopByExpression() {}

  /** What a needed row must pass, or null if that is not known. */
  static @Nullable Expression condition(Clauses select, Filter filter) {
    List<ObjectNode> order = Selects.orders(select.node());
    Source source = select.source();
    if (order.isEmpty()
        || source.isUnion()
        || select.node().has("qualify")
        || Selects.modifier(select.node(), "DISTINCT_MODIFIER") != null
        || !select.onlyPicksRows(_ -> false)) {
      return null;
    }
    ObjectNode written = Nodes.child(order.getFirst(), "expression");
    ObjectNode item = select.itemNamedBy(written);
    Term key = item == null ? select.key(written) : select.ofFields(item);
    if (key == null
        || !Clauses.isNumber(key)
        || key.expression() instanceof Expression.FieldValue) {
      return null;
    }
    long limit = Finish.rowsWanted(select.node(), source);
    Expression part = limit > 0 && limit <= MAX_LIMIT ? firstBatches(source, filter) : null;
    if (part == null) {
      return null;
    }
    Expression value = key.expression();
    boolean descending = Nodes.hasType(order.getFirst(), "DESCENDING");
    List<@Nullable Value> first =
        source.readAhead(
            new Scan(
                source.dataset(),
                Logic.and(List.of(filter.expression(), part)),
                new Scan.Aggregation(List.of(value), List.of()),
                List.of(new Scan.SortKey(0, descending, false)),
                limit),
            0);
    Value cutoff = first == null || first.size() < limit ? null : first.getLast();
    if (cutoff == null) {
      return null;
    }
    Range reached = descending ? Range.above(cutoff, true) : Range.below(cutoff, true);
    Expression reaches = new Expression.Within(value, ValueSet.of(reached));
    return Nodes.text(order.getFirst(), "null_order").endsWith("FIRST")
        ? new Expression.Or(List.of(reaches, new Expression.IsNull(value)))
        : reaches;
  }

  private static @Nullable Expression firstBatches(Source source, Filter filter) {
    Field field = source.dataset().batchField();
    List<Value> sample =
        new FieldSample(source.dataset(), field, filter.expression())
            .values(source.planning()).stream().filter(Objects::nonNull).toList();
    return sample.isEmpty()
        ? null
        : new Expression.Within(
            Expression.of(field),
            ValueSet.of(new Range(Collections.min(sample), true, Collections.max(sample), true)));
  }
}
