package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Expression.Arithmetic;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Works out an expression's span from its fields' spans. That proves once, for all rows, that
 * evaluation cannot overflow, so kernels need no checks; it also sizes grouping keys and prunes.
 */
public final class Spans {
  private final Function<Field, Span> fields;

  private Spans(Function<Field, Span> fields) {
    this.fields = fields;
  }

  /**
   * @throws ScanDeclined if the evaluator might not give exactly what SQL asks for
   */
  public static Span of(Expression expression, Function<Field, Span> fields) {
    try {
      return new Spans(fields).span(expression);
    } catch (ArithmeticException overflow) {
      throw new ScanDeclined("a value might not fit 64 bits");
    }
  }

  /** Declines the scan unless the span is one of truth values, as kernels take for granted. */
  public static Span requireTruth(Span span) {
    require(
        span.isNarrow() && span.low() >= 0 && span.high() <= 1,
        "a condition might be neither true nor false");
    return span;
  }

  private Span span(Expression expression) {
    return switch (expression) {
      case Expression.FieldValue value -> fields.apply(value.field());
      case Expression.Constant constant ->
          new Span(constant.value(), constant.value(), constant.value() == null);
      case Arithmetic arithmetic -> arithmetic(arithmetic);
      case Expression.Conversion conversion -> conversion(conversion);
      case Expression.Checked checked -> {
        Span span = narrow(checked.operand());
        require(
            !span.hasValues() || (span.low() >= checked.min() && span.high() <= checked.max()),
            "a value might not fit its SQL type");
        yield span;
      }
      case Expression.Network network -> network(network);
      case Expression.Choice choice -> choice(choice);
      case Expression.Within within -> within(within);
      case Expression.Compare compare -> compare(compare);
      case Expression.Like _, Expression.Satisfies _ -> {
        Expression operand = expression.operands().getFirst();
        require(operand instanceof Expression.FieldValue, "bytes are matched only in a field");
        Span span = span(operand);
        yield truth(span.hasValues(), span.hasValues(), span.nullable());
      }
      case Expression.IsNull isNull -> {
        Span span = span(isNull.operand());
        yield truth(span.nullable(), span.hasValues(), false);
      }
      case Expression.Not not -> {
        Span span = requireTruth(span(not.operand()));
        yield truth(can(span, 0), can(span, 1), span.nullable());
      }
      case Expression.And and -> junction(and.operands(), 0);
      case Expression.Or or -> junction(or.operands(), 1);
    };
  }

  private Span narrow(Expression expression) {
    Span span = span(expression);
    require(span.isNarrow(), "only longs and IPv4 addresses are computed with");
    return span;
  }

  private Span arithmetic(Arithmetic arithmetic) {
    if (arithmetic.kind() == Kind.REAL) {
      return realArithmetic(
          arithmetic.operator(), span(arithmetic.left()), span(arithmetic.right()));
    }
    Arithmetic bucket = Buckets.asMultiple(arithmetic);
    Span left = narrow(arithmetic.left());
    Span right = narrow(arithmetic.right());
    if (bucket != null) {
      return arithmetic(bucket);
    }
    return left.hasValues() && right.hasValues()
        ? WholeSpans.of(arithmetic.operator(), left, right)
        : Span.NULL;
  }

  private static Span realArithmetic(Operator operator, Span left, Span right) {
    if (!left.hasValues() || !right.hasValues()) {
      return Span.NULL;
    }
    boolean nullable = left.nullable() || right.nullable();
    double[] corners = {real(left.min()), real(left.max()), real(right.min()), real(right.max())};
    DoubleBinaryOperator apply =
        switch (operator) {
          case ADD -> (a, b) -> a + b;
          case SUBTRACT -> (a, b) -> a - b;
          case MULTIPLY -> (a, b) -> a * b;
          case DIVIDE -> (a, b) -> a / b;
          default -> throw new ScanDeclined(operator.symbol() + " is not evaluated on doubles");
        };
    boolean mayDivideByZero = operator == Operator.DIVIDE && corners[2] <= 0 && corners[3] >= 0;
    double min = Double.POSITIVE_INFINITY;
    double max = Double.NEGATIVE_INFINITY;
    for (int corner = 0; corner < 4; corner++) {
      if (mayDivideByZero || !Double.isFinite(corners[corner])) {
        return new Span(Span.ANY_REAL.min(), Span.ANY_REAL.max(), nullable);
      }
      double result = apply.applyAsDouble(corners[corner / 2], corners[2 + corner % 2]);
      min = Math.min(min, result);
      max = Math.max(max, result);
    }
    return new Span(Value.of(min), Value.of(max), nullable);
  }

  private Span conversion(Expression.Conversion conversion) {
    Span span =
        conversion.converter() == Converter.TO_REAL
            ? narrow(conversion.operand())
            : span(conversion.operand());
    if (!span.hasValues()) {
      return span;
    }
    UnaryOperator<Value> convert =
        switch (conversion.converter()) {
          case TO_REAL -> value -> Value.of((double) IntegerCoding.code(value));
          case FLOOR -> value -> Value.of(Math.floor(real(value)));
          case CEILING -> value -> Value.of(Math.ceil(real(value)));
          case TO_WHOLE ->
              value -> {
                require(Math.abs(real(value)) < 0x1p63, "a double might not fit 64 bits");
                return Value.of((long) Math.rint(real(value)));
              };
        };
    return new Span(
        convert.apply(Objects.requireNonNull(span.min())),
        convert.apply(Objects.requireNonNull(span.max())),
        span.nullable());
  }

  private Span network(Expression.Network network) {
    Span span =
        network.operand() instanceof Expression.FieldValue
            ? span(network.operand())
            : narrow(network.operand());
    if (span.min() instanceof Value.Address min && span.max() instanceof Value.Address max) {
      // An IPv6 network may start below every IPv4 address, so across families no order holds.
      return span.isNarrow()
          ? new Span(
              Addresses.networkOf(min, network.ipv4Prefix(), 0),
              Addresses.networkOf(max, network.ipv4Prefix(), 0),
              span.nullable())
          : new Span(new Value.Address(0, 0), max, span.nullable());
    }
    return span;
  }

  private Span choice(Expression.Choice choice) {
    Span condition = requireTruth(span(choice.condition()));
    Span then = operand(choice.then());
    Span otherwise = operand(choice.otherwise());
    return (can(condition, 1) ? then : Span.EMPTY)
        .union(can(condition, 0) || condition.nullable() ? otherwise : Span.EMPTY);
  }

  /** Wide whole numbers are known to kernels only as fields. */
  private Span operand(Expression expression) {
    return expression.kind() == Kind.WHOLE ? narrow(expression) : span(expression);
  }

  private Span within(Expression.Within within) {
    Expression operand = within.operand();
    Span span =
        operand instanceof Expression.FieldValue || operand.kind() == Kind.REAL
            ? span(operand)
            : narrow(operand);
    if (span.min() == null || span.max() == null) {
      return span;
    }
    return truth(
        within.values().overlaps(span.min(), span.max()),
        !within.values().covers(span.min(), span.max()),
        span.nullable());
  }

  private Span compare(Expression.Compare compare) {
    boolean anyValues =
        compare.left().kind() == Kind.REAL
            || AddressHalves.decide(compare)
            || (compare.comparison() == Comparison.EQUAL && compare.left().kind() != Kind.WHOLE);
    Span left = anyValues ? span(compare.left()) : narrow(compare.left());
    Span right = anyValues ? span(compare.right()) : narrow(compare.right());
    if (left.min() == null || left.max() == null || right.min() == null || right.max() == null) {
      return Span.NULL;
    }
    int lowest = left.min().compareTo(right.max());
    int highest = left.max().compareTo(right.min());
    boolean nullable = left.nullable() || right.nullable();
    return compare.comparison() == Comparison.LESS
        ? truth(lowest < 0, highest >= 0, nullable)
        : truth(lowest <= 0 && highest >= 0, lowest < 0 || highest > 0, nullable);
  }

  /**
   * @param decisive the value of an operand that decides the whole: 0 for AND, 1 for OR
   */
  private Span junction(List<Expression> operands, long decisive) {
    boolean decided = false;
    boolean undecided = true;
    boolean nullable = false;
    for (Expression operand : operands) {
      Span span = requireTruth(span(operand));
      decided |= can(span, decisive);
      undecided &= can(span, 1 - decisive);
      nullable |= span.nullable();
    }
    return decisive == 1
        ? truth(decided, undecided, nullable)
        : truth(undecided, decided, nullable);
  }

  private static boolean can(Span condition, long truth) {
    return condition.hasValues() && condition.low() <= truth && truth <= condition.high();
  }

  private static Span truth(boolean canBeTrue, boolean canBeFalse, boolean nullable) {
    return canBeTrue || canBeFalse
        ? Span.of(canBeFalse ? 0 : 1, canBeTrue ? 1 : 0, nullable)
        : Span.NULL;
  }

  private static double real(@Nullable Value value) {
    return ((Value.Real) Objects.requireNonNull(value)).value();
  }

  /** Declines the scan unless the condition holds. */
  public static void require(boolean condition, String reason) {
    if (!condition) {
      throw new ScanDeclined(reason);
    }
  }
}
