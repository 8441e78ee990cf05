package io.hdstore.application.policy;

import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import java.util.List;

/**
 * Scans that compute nothing. A node accepts or declines a computation by the bounds of whole
 * blocks, so its answer would tell of hidden rows.
 */
final class PlainScans {
  private PlainScans() {}

  static boolean isPlain(Scan scan) {
    return Expression.onlyTestsFields(scan.filter())
        && (!(scan.output()
                instanceof Scan.Aggregation(List<Expression> keys, List<Measure> measures, var _))
            || (keys.stream().allMatch(Expression::onlyTestsFields)
                && measures.stream().allMatch(PlainScans::isPlain)));
  }

  /** Whether nodes decline it if they hold a value past 63 bits, or an IPv6 address. */
  static boolean needsNarrowValues(Scan scan) {
    return scan.output() instanceof Scan.Aggregation aggregation
        && aggregation.measures().stream()
            .anyMatch(measure -> !counts(measure) && mayBeWide(measure.argument()));
  }

  private static boolean isPlain(Measure measure) {
    return Expression.onlyTestsFields(measure.argument())
        && Expression.onlyTestsFields(measure.filter());
  }

  private static boolean counts(Measure measure) {
    return measure.aggregate() == Measure.Aggregate.COUNT
        || measure.aggregate() == Measure.Aggregate.COUNT_DISTINCT;
  }

  /** Even IPv4 addresses are compared only while no other field of the scan has an IPv6 one. */
  private static boolean mayBeWide(Expression argument) {
    if (argument instanceof Expression.FieldValue(Field field) && field.kind() == Kind.WHOLE) {
      Range range = field.type().range();
      return !new Span(range.low(), range.high(), false).isNarrow();
    }
    return argument.kind() == Kind.ADDRESS;
  }
}
