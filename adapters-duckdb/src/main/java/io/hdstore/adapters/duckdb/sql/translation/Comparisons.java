package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.ArrayOf;
import io.hdstore.domain.schema.BigWhole;
import io.hdstore.domain.schema.Decimal;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Compares terms in the type that DuckDB would compare them in. Null means that we cannot.
 *
 * @param period if given, it stands in the place of its time as what constants are compared with
 */
record Comparisons(Constants constants, @Nullable CalendarPeriod period) {
  private static final Set<Name> TIMES = Set.of(Name.DATE, Name.TIMESTAMP, Name.TIMESTAMPTZ);

  /** Beyond this scale DuckDB's common decimal type cannot hold a 64-bit integer. */
  private static final int MAX_SCALE = 18;

  Comparisons(Constants constants) {
    this(constants, null);
  }

  static boolean isTime(Term term) {
    return TIMES.contains(term.name());
  }

  @Nullable Expression compare(Term left, Relation relation, Term right) {
    if (right.isConstant()) {
      return left.isConstant() ? null : anyOf(left, relation, List.of(right));
    }
    if (left.isConstant()) {
      return anyOf(right, relation.mirrored(), List.of(left));
    }
    if (left.mapping() != null || right.mapping() != null) {
      return null;
    }
    if (left.name() == right.name() || (left.isInteger() && right.isInteger())) {
      return relation.between(left.expression(), right.expression());
    }
    if (left.name() != Name.DOUBLE && right.name() != Name.DOUBLE) {
      return null;
    }
    Expression first = Numbers.asDouble(left, constants);
    Expression second = Numbers.asDouble(right, constants);
    return first == null || second == null ? null : relation.between(first, second);
  }

  /**
   * DuckDB brings all the constants of IN or BETWEEN to one type. That is the same as comparing
   * with each by itself, unless they are of different sorts.
   */
  static boolean canCompareSingly(Term operand, List<Term> values) {
    if (operand.name() == Name.DECIMAL && values.stream().allMatch(it -> it.asDecimal() != null)) {
      return true;
    }
    Set<Name> sorts = new HashSet<>();
    for (Term value : values) {
      if (!value.isNull() && !(value.isInteger() && operand.name() != Name.REAL)) {
        sorts.add(value.isInteger() ? Name.INTEGER : value.name());
      }
    }
    boolean widened = sorts.contains(Name.DOUBLE) && operand.name() != Name.DOUBLE;
    if (widened && values.stream().anyMatch(it -> it.isInteger() && !Numbers.isExactAsDouble(it))) {
      return false;
    }
    // Text beside integers is read in the widest type among them all.
    boolean text =
        sorts.contains(Name.TEXT)
            && (operand.isInteger() || operand.name() == Name.DECIMAL)
            && values.stream()
                .anyMatch(
                    it ->
                        it.isInteger()
                            && !it.isNull()
                            && (!operand.isInteger()
                                || Integers.common(operand, it) != operand.name()));
    return (sorts.size() <= 1 && !text) || values.stream().allMatch(Comparisons::isTime);
  }

  /** Whether the operand stands in the relation to any of the constants. */
  @Nullable Expression anyOf(Term operand, Relation relation, List<Term> values) {
    Map<Expression, List<Range>> ranges = new LinkedHashMap<>();
    List<Expression> parts = new ArrayList<>();
    boolean unknown = false;
    for (Term value : values) {
      Place place = value.isNull() ? null : locate(operand, value, relation);
      if (place != null) {
        ranges
            .computeIfAbsent(place.operand(), _ -> new ArrayList<>())
            .add(relation.range(place.floor(), place.ceiling()));
      } else if (value.isNull()) {
        unknown = true;
      } else {
        return null;
      }
    }
    for (Map.Entry<Expression, List<Range>> test : ranges.entrySet()) {
      ValueSet shown = ValueSet.of(test.getValue());
      ValueSet stored = operand.mapping() == null ? shown : operand.mapping().stored(shown);
      if (stored == null) {
        return null;
      }
      parts.add(Logic.within(test.getKey(), stored));
    }
    if (unknown) {
      parts.add(Logic.UNKNOWN);
    }
    return Logic.or(parts);
  }

  /** Where a constant lies among the values of an expression, which may be part of the operand. */
  private record Place(Expression operand, Value floor, Value ceiling) {
    static @Nullable Place at(Expression operand, @Nullable Term constant) {
      Value value = constant == null ? null : constant.value();
      return value == null ? null : new Place(operand, value, value);
    }

    static Place amongWholes(Expression operand, BigDecimal number) {
      return new Place(
          operand,
          Value.Whole.of(number.setScale(0, RoundingMode.FLOOR).toBigInteger()),
          Value.Whole.of(number.setScale(0, RoundingMode.CEILING).toBigInteger()));
    }
  }

  private @Nullable Place locate(Term operand, Term constant, Relation relation) {
    if (period != null) {
      return amongPeriods(operand, period.crossing(constant, constants.evaluator()));
    }
    if (operand.mapping() instanceof BigWhole type) {
      BigInteger whole = Mapped.bigInteger(constant);
      return whole == null
          ? null
          : new Place(operand.expression(), type.place(whole), type.place(whole));
    }
    if (constant.mapping() != null || operand.mapping() instanceof ArrayOf) {
      return null;
    }
    boolean adapts = constant.literal() && constant.name() == Name.TEXT;
    boolean number = constant.asDecimal() != null;
    if (operand.isInteger()) {
      return amongIntegers(operand, constant);
    }
    Expression tested = operand.expression();
    return switch (operand.name()) {
      case DOUBLE ->
          adapts || number || constant.expression().kind() == Kind.REAL
              ? amongDoubles(tested, constants.cast(constant, Name.DOUBLE))
              : null;
      case REAL ->
          adapts || number
              ? Place.at(tested, constants.cast(constant, Name.REAL))
              : constant.expression().kind() == Kind.REAL ? Place.at(tested, constant) : null;
      case DECIMAL ->
          amongDecimals(operand, adapts ? constants.parse(constant, operand.type()) : constant);
      case TIMESTAMPTZ -> adapts || isTime(constant) ? amongTimes(operand, constant) : null;
      case ADDRESS -> {
        boolean text = adapts || (constant.name() == Name.TEXT && relation == Relation.EQUAL);
        yield text || constant.isInteger() || constant.name() == Name.ADDRESS
            ? Place.at(tested, constants.cast(constant, Name.ADDRESS))
            : null;
      }
      default ->
          adapts || constant.name() == operand.name()
              ? Place.at(tested, constants.cast(constant, operand.name()))
              : null;
    };
  }

  private @Nullable Place amongIntegers(Term operand, Term constant) {
    Expression tested = operand.expression();
    if (constant.isInteger()) {
      return Place.at(tested, constant);
    }
    BigDecimal decimal = constant.asDecimal();
    if (decimal != null) {
      return decimal.scale() <= MAX_SCALE ? Place.amongWholes(tested, decimal) : null;
    }
    if (constant.name() == Name.DOUBLE) {
      return amongDoubles(new Expression.Conversion(Converter.TO_REAL, tested), constant);
    }
    String text = constant.literal() ? constant.asText() : null;
    return text == null ? null : Place.at(tested, constants.cast(constant, operand.name()));
  }

  /** Where no decimal type holds both sides, DuckDB may fail, and so has to be asked. */
  private static @Nullable Place amongDecimals(Term operand, @Nullable Term constant) {
    BigDecimal number = constant == null ? null : constant.asDecimal();
    if (number == null) {
      return null;
    }
    SqlType type = operand.type();
    int wholeDigits =
        Math.max(type.precision() - type.scale(), number.precision() - number.scale());
    return wholeDigits + Math.max(type.scale(), number.scale()) <= Decimal.MAX_PRECISION
        ? Place.amongWholes(operand.expression(), number.movePointRight(type.scale()))
        : null;
  }

  /** Rounding an integer to a double never carries it past a double of fewer than 53 bits. */
  private static @Nullable Place amongDoubles(Expression tested, @Nullable Term constant) {
    Expression whole = Numbers.wholeIn(tested);
    if (whole != null
        && constant != null
        && constant.value() instanceof Value.Real(double number)
        && Math.abs(number) < 0x1p53) {
      return Place.amongWholes(whole, new BigDecimal(number));
    }
    return Place.at(tested, constant);
  }

  private @Nullable Place amongTimes(Term operand, Term constant) {
    Expression seconds = testedSeconds(operand);
    return seconds == null
        ? Place.at(operand.expression(), constants.cast(constant, Name.TIMESTAMPTZ))
        : amongSeconds(seconds, constant);
  }

  private static @Nullable Place amongPeriods(
      Term time, CalendarPeriod.@Nullable Crossing crossing) {
    Expression seconds = testedSeconds(time);
    long scale = seconds == null ? Times.MICROS : 1;
    return crossing == null
        ? null
        : new Place(
            seconds == null ? time.expression() : seconds,
            Value.of(crossing.passes() * scale - 1),
            Value.of(crossing.reaches() * scale));
  }

  /** Without its range check a field is tested itself, and so narrows the window. */
  private static @Nullable Expression testedSeconds(Term time) {
    Expression seconds = Times.secondsIn(time);
    return seconds instanceof Expression.Checked checked
            && checked.operand() instanceof Expression.FieldValue
        ? checked.operand()
        : seconds;
  }

  private @Nullable Place amongSeconds(Expression seconds, Term time) {
    Term instant = constants.cast(time, Name.TIMESTAMPTZ);
    return instant != null
            && instant.value() instanceof Value.Whole micros
            && Math.abs(micros.low()) < Long.MAX_VALUE
        ? Place.amongWholes(seconds, BigDecimal.valueOf(micros.low(), 6))
        : null;
  }
}
