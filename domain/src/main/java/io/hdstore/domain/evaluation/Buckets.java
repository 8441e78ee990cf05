package io.hdstore.domain.evaluation;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Expression.Arithmetic;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Objects;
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

  /** A whole number as a multiple of a constant. Grouping by the multiple needs fewer bits. */
  public record Multiple(Expression times, long factor) {
    public static Multiple of(Expression expression) {
      if (expression.kind() == Kind.WHOLE && unchecked(expression) instanceof Arithmetic written) {
        Arithmetic product = Objects.requireNonNullElse(asMultiple(written), written);
        if (product.operator() == Operator.MULTIPLY && positiveConstant(product.right()) > 0) {
          Multiple inner = of(product.left());
          return new Multiple(inner.times(), inner.factor() * positiveConstant(product.right()));
        }
      }
      return new Multiple(expression, 1);
    }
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
