package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.evaluation.LikePattern;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Enumeration;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What a scan can do with a field whose stored values stand for others. */
final class Mapped {
  private Mapped() {}

  /** Codes that share the default label become one, so that a scan's groups are those of labels. */
  static Term key(Term term) {
    if (!(term.mapping() instanceof Enumeration labels)) {
      return term;
    }
    Long first = labels.firstDefaultCode();
    if (first == null) {
      return term;
    }
    Value shared = Value.of(Objects.requireNonNull(labels.defaultLabel()));
    Expression isShared = Logic.within(term.expression(), labels.codesWhere(shared::equals));
    return new Term(
        new Expression.Choice(isShared, Expression.of((long) first), term.expression()),
        term.type(),
        false,
        labels);
  }

  static @Nullable Term like(Term operand, LikePattern test) {
    if (!(operand.mapping() instanceof Enumeration labels)) {
      return null;
    }

    ValueSet codes =
        labels.codesWhere(label -> test.matches(label.bytes(), 0, label.bytes().length));
    return Term.condition(Logic.within(operand.expression(), codes));
  }
}
