package io.hdstore.domain.aggregation;

import io.hdstore.domain.evaluation.Buckets;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Expression.Arithmetic;
import io.hdstore.domain.expression.Expression.Choice;
import io.hdstore.domain.expression.Expression.Constant;
import io.hdstore.domain.expression.Expression.FieldValue;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.summary.Statistic;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * One state that each group keeps, and what a row adds to it. A null adds nothing.
 *
 * @param fromCells what a summary's cell adds for all of its rows, or null if summaries cannot say
 */
record Accumulator(Fold fold, Expression fromRows, @Nullable Expression fromCells) {
  static Accumulator of(Fold fold, Expression input, Schema schema) {
    return new Accumulator(fold, input, fromCells(fold, input, schema));
  }

  /** Counts the rows where the value is not null. */
  static Accumulator counting(Expression value, Schema schema) {
    return of(Fold.ADD, presence(value), schema);
  }

  /** Keeps only some bits of each input, so that their sum cannot overflow. */
  Accumulator limb(int shift, long mask) {
    UnaryOperator<Expression> cut =
        whole ->
            new Arithmetic(
                Operator.BIT_AND,
                new Arithmetic(Operator.SHIFT_RIGHT, whole, Expression.of(shift)),
                Expression.of(mask));
    // A cell's sum fits a long, but its product with a factor may not.
    return new Accumulator(
        fold,
        cut.apply(fromRows),
        fromCells == null || multiplies(fromCells) ? null : cut.apply(fromCells));
  }

  private static Expression presence(Expression value) {
    return switch (Buckets.unchecked(value)) {
      case Constant constant -> constant.value() == null ? Expression.FALSE : Expression.TRUE;
      case FieldValue(Field field) when !field.nullable() -> Expression.TRUE;
      case Choice choice ->
          new Choice(choice.condition(), presence(choice.then()), presence(choice.otherwise()));
      case Expression.Conversion conversion -> presence(conversion.operand());
      case Arithmetic arithmetic when isScaling(arithmetic) ->
          presence(arithmetic.left() instanceof Constant ? arithmetic.right() : arithmetic.left());
      case Expression other -> new Expression.Not(new Expression.IsNull(other));
    };
  }

  /** The conditions that it keeps must hold for a whole cell, which {@link SummaryUse} checks. */
  private static @Nullable Expression fromCells(Fold fold, Expression input, Schema schema) {
    boolean adds = fold == Fold.ADD || fold == Fold.ADD_REAL;
    Expression rowCount = Expression.of(Statistic.COUNT.of(schema.batchField()));
    return switch (Buckets.unchecked(input)) {
      case FieldValue(Field field) ->
          Expression.of(
              (adds ? Statistic.SUM : fold == Fold.MIN ? Statistic.MIN : Statistic.MAX).of(field));
      case Constant constant when constant.value() == null || !adds -> constant;
      case Constant constant when constant.equals(Expression.TRUE) -> rowCount;
      case Constant constant when fold == Fold.ADD ->
          new Arithmetic(Operator.MULTIPLY, constant, rowCount);
      case Expression.Not(Expression.IsNull(FieldValue(Field field))) when fold == Fold.ADD ->
          Expression.of(Statistic.COUNT.of(field));
      case Choice choice -> {
        Expression then = fromCells(fold, choice.then(), schema);
        Expression otherwise = fromCells(fold, choice.otherwise(), schema);
        yield then == null || otherwise == null
            ? null
            : new Choice(choice.condition(), then, otherwise);
      }
      case Arithmetic product when fold == Fold.ADD && isScaling(product) -> {
        boolean factorFirst = product.left() instanceof Constant;
        Expression sum = fromCells(fold, factorFirst ? product.right() : product.left(), schema);
        yield sum == null
            ? null
            : new Arithmetic(
                Operator.MULTIPLY, sum, factorFirst ? product.left() : product.right());
      }
      default -> null;
    };
  }

  private static boolean isScaling(Arithmetic arithmetic) {
    Expression factor =
        arithmetic.left() instanceof Constant ? arithmetic.left() : arithmetic.right();
    return arithmetic.operator() == Operator.MULTIPLY
        && factor instanceof Constant constant
        && constant.value() != null;
  }

  private static boolean multiplies(Expression expression) {
    return expression instanceof Arithmetic
        || expression.operands().stream().anyMatch(Accumulator::multiplies);
  }
}
