package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;

/** The ways in which two values can be compared. */
enum Relation {
  EQUAL,
  LESS,
  AT_MOST,
  GREATER,
  AT_LEAST;

  /** The same relation, with its sides exchanged. */
  Relation mirrored() {
    return switch (this) {
      case EQUAL -> EQUAL;
      case LESS -> GREATER;
      case AT_MOST -> AT_LEAST;
      case GREATER -> LESS;
      case AT_LEAST -> AT_MOST;
    };
  }

  /**
   * The values that stand in this relation to a constant, which may lie between two of them.
   *
   * @param floor the greatest value that is not above the constant
   * @param ceiling the least value that is not below it
   */
  Range range(Value floor, Value ceiling) {
    return switch (this) {
      case EQUAL -> Range.closed(ceiling, floor);
      case LESS -> Range.below(ceiling, false);
      case AT_MOST -> Range.below(floor, true);
      case GREATER -> Range.above(floor, false);
      case AT_LEAST -> Range.above(ceiling, true);
    };
  }

  Expression between(Expression left, Expression right) {
    return switch (this) {
      case EQUAL -> new Expression.Compare(Comparison.EQUAL, left, right);
      case LESS -> new Expression.Compare(Comparison.LESS, left, right);
      case GREATER, AT_MOST -> mirrored().between(right, left);
      case AT_LEAST -> Logic.not(LESS.between(left, right));
    };
  }
}
