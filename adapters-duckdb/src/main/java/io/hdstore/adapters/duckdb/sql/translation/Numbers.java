package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigDecimal;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Arithmetic with DuckDB's result types. Null means that a scan cannot do it. */
record Numbers(Constants constants) {
  static final Map<String, Operator> OPERATORS =
      Map.of(
          "+", Operator.ADD,
          "-", Operator.SUBTRACT,
          "*", Operator.MULTIPLY,
          "//", Operator.DIVIDE,
          "%", Operator.REMAINDER,
          "&", Operator.BIT_AND,
          "|", Operator.BIT_OR,
          "xor", Operator.BIT_XOR,
          "<<", Operator.SHIFT_LEFT,
          ">>", Operator.SHIFT_RIGHT);

  /** Sums, products and quotients of integers within this bound are exact as doubles. */
  private static final long EXACT = 1L << 52;

  private static final int MAX_SCALE = 6;

  @Nullable Term apply(Operator operator, Term left, Term right) {
    if (left.isNull() || right.isNull()) {
      return null;
    }
    if (left.isInteger() && right.isInteger()) {
      return ofIntegers(operator, left, right);
    }
    boolean plain =
        operator == Operator.ADD || operator == Operator.SUBTRACT || operator == Operator.MULTIPLY;
    return plain && (left.name() == Name.DOUBLE || right.name() == Name.DOUBLE)
        ? ofDoubles(operator, left, right)
        : null;
  }

  /** The operator {@code /}, which gives a double unless a float meets no double. */
  @Nullable Term divide(Term left, Term right) {
    boolean floats = left.name() == Name.REAL || right.name() == Name.REAL;
    return floats && left.name() != Name.DOUBLE && right.name() != Name.DOUBLE
        ? null
        : ofDoubles(Operator.DIVIDE, left, right);
  }

  /** A product as a double, which may also be of an integer and a whole decimal such as 8.0. */
  @Nullable Term productAsDouble(Term left, Term right) {
    Term integer = left.isConstant() ? right : left;
    BigDecimal factor = (left.isConstant() ? left : right).asDecimal();
    if (!integer.isInteger() || factor == null) {
      return apply(Operator.MULTIPLY, left, right);
    }
    if (factor.stripTrailingZeros().scale() > 0
        || factor.scale() > MAX_SCALE
        || factor.toBigInteger().bitLength() >= Long.SIZE) {
      return null;
    }
    // DuckDB divides the decimal's digits by a power of ten, which is exact while they are.
    long most = EXACT / Math.powExact(10L, factor.scale());
    var product =
        new Expression.Arithmetic(
            Operator.MULTIPLY, integer.expression(), Expression.of(factor.longValue()));
    return real(new Expression.Checked(product, -most, most));
  }

  static @Nullable Term negate(Term operand) {
    return operand.isInteger()
        ? Integers.checked(
            new Expression.Arithmetic(Operator.SUBTRACT, Expression.of(0), operand.expression()),
            operand.name())
        : null;
  }

  static @Nullable Term absolute(Term operand) {
    Term negated = Logic.canRepeat(operand) ? negate(operand) : null;
    Expression negative =
        Logic.within(operand.expression(), ValueSet.of(Range.below(Value.of(0), false)));
    return negated == null
        ? null
        : Term.of(
            new Expression.Choice(negative, negated.expression(), operand.expression()),
            operand.name());
  }

  /** {@code floor(n / 60)} stays in integers, which makes it a key that a scan groups quickly. */
  @Nullable Term round(Converter direction, Term operand) {
    Expression real = operand.name() == Name.REAL ? null : asDouble(operand, constants);
    if (real == null) {
      return null;
    }
    if (direction == Converter.FLOOR
        && real instanceof Expression.Arithmetic quotient
        && quotient.operator() == Operator.DIVIDE) {
      Expression dividend = wholeIn(quotient.left());
      long divisor = positiveWhole(quotient.right());
      if (dividend != null && divisor > 0) {
        return real(
            new Expression.Arithmetic(
                Operator.FLOOR_DIVIDE, exact(dividend), Expression.of(divisor)));
      }
    }
    return Term.of(
        wholeIn(real) != null ? real : new Expression.Conversion(direction, real), Name.DOUBLE);
  }

  @Nullable Term cast(Term operand, Name type) {
    if (operand.name() == type) {
      return operand;
    }
    if (type == Name.DOUBLE) {
      Expression real = asDouble(operand, constants);
      return real == null ? null : Term.of(real, type);
    }
    if (!Integers.TYPES.contains(type)) {
      return null;
    }
    if (operand.name() == Name.DOUBLE && type != Name.HUGEINT) {
      Expression whole = wholeIn(operand.expression());
      Expression rounded =
          whole != null
              ? exact(whole)
              : new Expression.Conversion(Converter.TO_WHOLE, operand.expression());
      return Integers.checked(rounded, type);
    }
    if (operand.name() == Name.BOOLEAN) {
      return Term.of(new Expression.Checked(operand.expression(), 0, 1), type);
    }
    return operand.isInteger() ? Integers.cast(operand, type) : null;
  }

  static @Nullable Expression asDouble(Term term, Constants constants) {
    if (term.expression().kind() == Kind.REAL) {
      return term.expression();
    }
    if (term.asDecimal() != null) {
      Term real = constants.cast(term, Name.DOUBLE);
      return real == null ? null : real.expression();
    }
    return term.isInteger() && !term.isConstant() ? real(term.expression()).expression() : null;
  }

  static boolean isExactAsDouble(Term integer) {
    return integer.isNull()
        || Math.abs((double) integer.asLong().orElse(Long.MAX_VALUE)) < (double) EXACT;
  }

  /** The integer of which this double is the conversion, if it is one. */
  static @Nullable Expression wholeIn(Expression real) {
    return real instanceof Expression.Conversion conversion
            && conversion.converter() == Converter.TO_REAL
        ? conversion.operand()
        : null;
  }

  static Term real(Expression whole) {
    return Term.of(new Expression.Conversion(Converter.TO_REAL, whole), Name.DOUBLE);
  }

  private static @Nullable Term ofIntegers(Operator operator, Term left, Term right) {
    Name type = Integers.common(left, right);
    Expression second = right.expression();
    switch (operator) {
      case DIVIDE, REMAINDER -> {
        // DuckDB fails on a divisor of 0, where a scan would give null.
        if (right.isConstant() && right.asLong().orElse(0) <= 0) {
          return null;
        }
        second = right.isConstant() ? second : new Expression.Checked(second, 1, Long.MAX_VALUE);
      }
      case SHIFT_LEFT, SHIFT_RIGHT -> {
        // DuckDB has rules of its own for a distance beyond the type's width.
        long width = type == Name.SMALLINT ? 15 : type == Name.INTEGER ? 31 : 63;
        if (right.asLong().orElse(-1) < 0 || right.asLong().orElse(-1) >= width) {
          return null;
        }
      }
      default -> {}
    }
    Expression result = new Expression.Arithmetic(operator, left.expression(), second);
    return switch (operator) {
      case ADD, SUBTRACT, MULTIPLY, SHIFT_LEFT -> Integers.checked(result, type);
      default -> Term.of(result, type);
    };
  }

  private @Nullable Term ofDoubles(Operator operator, Term left, Term right) {
    Expression first = asDouble(left, constants);
    Expression second = asDouble(right, constants);
    if (first == null || second == null) {
      return null;
    }
    if (operator == Operator.MULTIPLY
        && wholeIn(first) instanceof Expression.Arithmetic bucket
        && bucket.operator() == Operator.FLOOR_DIVIDE
        && positiveWhole(second) > 0) {
      return real(
          exact(new Expression.Arithmetic(operator, bucket, Expression.of(positiveWhole(second)))));
    }
    return Term.of(new Expression.Arithmetic(operator, first, second), Name.DOUBLE);
  }

  /** The value of a constant double that is a positive integer, and otherwise 0. */
  private static long positiveWhole(Expression real) {
    return real instanceof Expression.Constant constant
            && constant.value() instanceof Value.Real(double value)
            && value >= 1
            && value < (double) EXACT
            && value == Math.rint(value)
        ? (long) value
        : 0;
  }

  private static Expression exact(Expression whole) {
    return new Expression.Checked(whole, -EXACT, EXACT);
  }
}
