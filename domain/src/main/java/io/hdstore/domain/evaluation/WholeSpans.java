package io.hdstore.domain.evaluation;

import io.hdstore.domain.expression.Operator;
import java.util.function.LongBinaryOperator;

/** The span of arithmetic on two spans of longs. An overflow is an {@link ArithmeticException}. */
final class WholeSpans {
  private WholeSpans() {}

  static Span of(Operator operator, Span left, Span right) {
    boolean byZero = right.low() <= 0 && right.high() >= 0;
    return switch (operator) {
      case ADD -> corners(left, right, Math::addExact);
      case SUBTRACT -> corners(left, right, Math::subtractExact);
      case MULTIPLY -> corners(left, right, Math::multiplyExact);
      case DIVIDE -> byZero ? anyQuotient(left) : corners(left, right, Math::divideExact);
      case FLOOR_DIVIDE -> byZero ? anyQuotient(left) : corners(left, right, Math::floorDivExact);
      case REMAINDER -> remainder(left, right, byZero);
      case BIT_AND, BIT_OR, BIT_XOR -> bits(operator, left, right);
      case SHIFT_LEFT -> {
        Spans.require(left.low() >= 0 && isDistance(right), "a shift might fail");
        yield corners(left, right, (value, distance) -> Math.multiplyExact(value, 1L << distance));
      }
      case SHIFT_RIGHT -> {
        Spans.require(isDistance(right), "a shift might fail");
        yield corners(left, right, (value, distance) -> value >> distance);
      }
    };
  }

  /** For an operation that, with one operand fixed, only rises or only falls with the other. */
  private static Span corners(Span left, Span right, LongBinaryOperator operation) {
    long a = operation.applyAsLong(left.low(), right.low());
    long b = operation.applyAsLong(left.low(), right.high());
    long c = operation.applyAsLong(left.high(), right.low());
    long d = operation.applyAsLong(left.high(), right.high());
    return Span.of(
        Math.min(Math.min(a, b), Math.min(c, d)),
        Math.max(Math.max(a, b), Math.max(c, d)),
        left.nullable() || right.nullable());
  }

  private static Span anyQuotient(Span dividend) {
    long size = magnitude(dividend);
    return Span.of(-size, size, true);
  }

  private static Span remainder(Span left, Span right, boolean byZero) {
    boolean nullable = left.nullable() || right.nullable() || byZero;
    // SQL fails on the least number of a type modulo -1, whose quotient overflows.
    Spans.require(
        left.low() >= 0 || right.low() > -1 || right.high() < -1, "a remainder might overflow");
    long most = Math.max(0, magnitude(right) - 1);
    boolean onePeriod =
        !byZero
            && right.low() == right.high()
            && left.low() / right.low() == left.high() / right.low();
    return onePeriod
        ? Span.of(left.low() % right.low(), left.high() % right.low(), nullable)
        : Span.of(Math.clamp(left.low(), -most, 0), Math.clamp(left.high(), 0, most), nullable);
  }

  private static Span bits(Operator operator, Span left, Span right) {
    boolean nullable = left.nullable() || right.nullable();
    if (operator == Operator.BIT_AND && (left.low() >= 0 || right.low() >= 0)) {
      long most =
          Math.min(
              left.low() >= 0 ? left.high() : Long.MAX_VALUE,
              right.low() >= 0 ? right.high() : Long.MAX_VALUE);
      return Span.of(0, most, nullable);
    }
    long used =
        usedBits(left.low())
            | usedBits(left.high())
            | usedBits(right.low())
            | usedBits(right.high());
    long ones = used == 0 ? 0 : -1L >>> Long.numberOfLeadingZeros(used);
    return Span.of(left.low() < 0 || right.low() < 0 ? ~ones : 0, ones, nullable);
  }

  private static long usedBits(long value) {
    return value ^ (value >> 63);
  }

  private static long magnitude(Span span) {
    return Math.max(Math.absExact(span.low()), Math.absExact(span.high()));
  }

  private static boolean isDistance(Span span) {
    return span.low() >= 0 && span.high() <= 62;
  }
}
