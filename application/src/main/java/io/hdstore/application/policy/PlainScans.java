package io.hdstore.application.policy;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import java.util.List;

/**
 * Scans that compute nothing. A node accepts or declines a computation by the bounds of whole
 * blocks, so its answer would tell of hidden rows.
 */
final class PlainScans {
  private PlainScans() {}

  static boolean isPlain(Scan scan) {
    return onlyTestsFields(scan.filter())
        && (!(scan.output()
                instanceof Scan.Aggregation(List<Expression> keys, List<Measure> measures))
            || (keys.stream().allMatch(PlainScans::onlyTestsFields)
                && measures.stream()
                    .allMatch(
                        measure ->
                            onlyTestsFields(measure.argument())
                                && onlyTestsFields(measure.filter()))));
  }

  static boolean onlyTestsFields(Expression expression) {
    return switch (expression) {
      case Expression.Leaf _ -> true;
      case Expression.And _, Expression.Or _, Expression.Not _ ->
          expression.operands().stream().allMatch(PlainScans::onlyTestsFields);
      case Expression.Within _, Expression.Like _, Expression.Satisfies _, Expression.IsNull _ ->
          expression.operands().getFirst() instanceof Expression.FieldValue;
      default -> false;
    };
  }
}
