package io.hdstore.spark.pushdown;

import io.hdstore.spark.dataset.Bounds;
import java.math.BigInteger;
import org.apache.spark.sql.connector.expressions.Cast;
import org.apache.spark.sql.connector.expressions.Expression;
import org.apache.spark.sql.connector.expressions.Literal;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.DecimalType;

/**
 * Arithmetic and casts. Decimals with a fraction are left to Spark, which rounds in its own way.
 */
record Numbers(Translator operands) {
  static final DataType WIDE = DataTypes.createDecimalType(38, 0);

  Term apply(String operator, Expression[] given) {
    LeftToSpark.unless(given.length == 2);
    Term left = operands.scalar(given[0]);
    Term right = operands.scalar(given[1]);
    checkBothAreEvaluated(left, right);
    if (left.is(DataTypes.DoubleType) && right.is(DataTypes.DoubleType)) {
      LeftToSpark.unless("+-*/".contains(operator));
      return operator.equals("/") ? divide(left, given[1]) : infix(left, operator, right);
    }
    Bounds first = LeftToSpark.ifNull(left.bounds());
    Bounds second = LeftToSpark.ifNull(right.bounds());
    Bounds exact =
        switch (operator) {
          case "+" -> first.combine(second, BigInteger::add);
          case "*" -> first.combine(second, BigInteger::multiply);
          case "-" ->
              isRemainderOf(left, given[1])
                  ? first.span(new Bounds(BigInteger.ZERO, BigInteger.ZERO))
                  : first.combine(second, BigInteger::subtract);
          case "%" -> {
            LeftToSpark.unless(second.min().signum() > 0);
            BigInteger most = second.max().subtract(BigInteger.ONE);
            yield new Bounds(first.isNeverNegative() ? BigInteger.ZERO : most.negate(), most);
          }
          case "&", "|", "^" -> Bounds.of(left.type()).orElseThrow();
          default -> throw new LeftToSpark();
        };
    if (left.type() instanceof DecimalType) {
      LeftToSpark.unless(exact.isWithin(Bounds.of(WIDE).orElseThrow()));
      return Term.from(infix(left, operator, right).sql(), WIDE, left, right).within(exact);
    }
    return limited(infix(left, operator, right), exact);
  }

  /** Only {@code floor(integer / constant)}, as in a bucket of time, which always fits a long. */
  Term floor(Expression quotient) {
    LeftToSpark.unless(
        Translator.isCall(quotient, "/")
            && quotient.children()[1] instanceof Literal<?> literal
            && literal.value() instanceof Double divisor
            && divisor >= 2);
    Bounds dividend = LeftToSpark.ifNull(wholeIn(quotient.children()[0]).bounds());
    LeftToSpark.unless(dividend.isWithin(Bounds.signed(Long.SIZE)));
    Term real = operands.scalar(quotient);
    String sql = Literals.cast("floor(" + real.sql() + ")", DataTypes.LongType);
    return Term.from(sql, DataTypes.LongType, real)
        .within(dividend.span(new Bounds(BigInteger.ZERO, BigInteger.ZERO)));
  }

  static Term cast(Term operand, DataType type) {
    if (operand.is(type)) {
      return operand;
    }
    Term cast = Term.from(Literals.cast(operand.sql(), type), type, operand);
    Bounds bounds = operand.bounds();
    if (type.equals(DataTypes.DoubleType)) {
      // Beyond 64 bits, hdstore rounds twice.
      LeftToSpark.unless(
          operand.is(DataTypes.FloatType)
              || (bounds != null
                  && (bounds.isWithin(Bounds.signed(64)) || bounds.isWithin(Bounds.unsigned(64)))));
      return cast;
    }
    if (bounds == null) {
      LeftToSpark.unless(
          operand.type() instanceof DecimalType from
              && type instanceof DecimalType to
              && to.scale() > 0
              && to.isWiderThan(from));
      return cast;
    }
    if (type instanceof DecimalType decimal) {
      DataType whole = DataTypes.createDecimalType(decimal.precision() - decimal.scale(), 0);
      LeftToSpark.unless(bounds.isWithin(Bounds.of(whole).orElseThrow()));
      return decimal.scale() == 0 ? cast.within(bounds) : cast;
    }
    return limited(cast, bounds);
  }

  /** Spark skips one operand when the other is null, and so would not fail on it. */
  static void checkBothAreEvaluated(Term left, Term right) {
    LeftToSpark.unless(
        !(left.nullable() && right.fallible()) && !(right.nullable() && left.fallible()));
  }

  /** A divisor of zero is an error in Spark. In hdstore it is one only for integers. */
  private Term divide(Term dividend, Expression divisor) {
    if (divisor instanceof Literal<?> literal) {
      LeftToSpark.unless(literal.value() instanceof Double value && value != 0);
      return infix(dividend, "/", operands.scalar(divisor));
    }
    Term whole = wholeIn(divisor);
    LeftToSpark.unless(!dividend.nullable() && whole.field() != null);
    String unlessZero = "CAST(%1$s * (%1$s // %1$s) AS DOUBLE)".formatted(whole.sql());
    return infix(dividend, "/", Term.from(unlessZero, DataTypes.DoubleType, whole).failingIf(true));
  }

  private Term wholeIn(Expression real) {
    LeftToSpark.unless(real instanceof Cast);
    Term whole = operands.scalar(((Cast) real).expression());
    LeftToSpark.ifNull(whole.bounds());
    return whole;
  }

  private boolean isRemainderOf(Term dividend, Expression expression) {
    return Translator.isCall(expression, "%")
        && operands.scalar(expression.children()[0]).sql().equals(dividend.sql());
  }

  private static Term infix(Term left, String operator, Term right) {
    String sql =
        operator.equals("^")
            ? "xor(" + left.sql() + ", " + right.sql() + ")"
            : "(" + left.sql() + " " + operator + " " + right.sql() + ")";
    return Term.from(sql, left.type(), left, right);
  }

  private static Term limited(Term result, Bounds exact) {
    Bounds room = Bounds.of(result.type()).orElseThrow(LeftToSpark::new);
    return exact.isWithin(room) ? result.within(exact) : result.within(room).failingIf(true);
  }
}
