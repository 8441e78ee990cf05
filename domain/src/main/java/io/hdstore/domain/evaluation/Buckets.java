package io.hdstore.domain.evaluation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Expression.Arithmetic;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;

/** Recognises the ways in which people round a number down to a bucket. */
public final class Buckets {
  private Buckets() {}

  /**
   * Turns {@code x - x % n} into {@code x / n * n}, which is equal and shows that it never falls as
   * {@code x} rises. It returns null for anything else.
   */
  static @Nullable Arithmetic asMultiple(Arithmetic arithmetic) {
    if (arithmetic.operator() == Operator.SUBTRACT
        && unchecked(arithmetic.right())
            instanceof Arithmetic(Operator operator, Expression dividend, Expression divisor)
        && operator == Operator.REMAINDER
        && positiveConstant(divisor) > 0
        && unchecked(dividend).equals(unchecked(arithmetic.left()))) {
      return new Arithmetic(
          Operator.MULTIPLY, new Arithmetic(Operator.DIVIDE, dividend, divisor), divisor);
    }
    return null;
  }

  /** The expression's value if it is a whole constant above 0, and otherwise 0. */
  static long positiveConstant(Expression expression) {
    return unchecked(expression) instanceof Expression.Constant(Kind _, Value.Whole whole)
            && whole.fitsLong()
        ? Math.max(0, whole.low())
        : 0;
  }

  /** The expression without the checks around it, which {@link Spans} has dealt with. */
  public static Expression unchecked(Expression expression) {
    return expression instanceof Expression.Checked checked
        ? unchecked(checked.operand())
        : expression;
  }
}
