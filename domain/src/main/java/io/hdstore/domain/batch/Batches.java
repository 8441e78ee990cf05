package io.hdstore.domain.batch;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How the values of a dataset's batch field fall into batches. */
public final class Batches {
  private Batches() {}

  /** The least value of the batch that holds this one. */
  public static Value startOf(Schema dataset, Value value) {
    if (!(value instanceof Value.Whole whole)) {
      return value;
    }
    BigInteger number = whole.toBigInteger();
    return Value.Whole.of(number.subtract(number.mod(BigInteger.valueOf(dataset.batchWidth()))));
  }

  /** The batch that holds this value. Ranges of numbers are half-open, so that neighbours join. */
  public static Range holding(Schema dataset, Value value) {
    Value start = startOf(dataset, value);
    return start instanceof Value.Whole whole
        ? new Range(start, true, plus(whole, dataset.batchWidth()), false)
        : Range.of(value);
  }

  /** The whole batches in which a record could pass the filter. */
  public static ValueSet window(Schema dataset, Expression filter) {
    Field field = dataset.batchField();
    ValueSet values = possibleValues(field, filter, false);
    if (field.kind() == Kind.BYTES) {
      return values;
    }
    return ValueSet.of(values.ranges().stream().map(range -> widen(dataset, range)).toList());
  }

  /** The values that the field could have in a record that passes the filter. */
  public static ValueSet possibleValues(Field field, Expression filter) {
    return possibleValues(field, filter, false);
  }

  private static ValueSet possibleValues(Field field, Expression filter, boolean negated) {
    return switch (filter) {
      case Expression.Within(Expression.FieldValue(Field tested), ValueSet values)
          when tested.equals(field) ->
          negated ? values.complement() : values;
      case Expression.Not(Expression operand) -> possibleValues(field, operand, !negated);
      case Expression.And _, Expression.Or _ -> {
        Stream<ValueSet> parts =
            filter.operands().stream().map(operand -> possibleValues(field, operand, negated));
        yield (filter instanceof Expression.And) != negated
            ? parts.reduce(ValueSet.ALL, ValueSet::intersect)
            : ValueSet.of(parts.flatMap(part -> part.ranges().stream()).toList());
      }
      case Expression.Constant constant ->
          Value.of(!negated).equals(constant.value()) ? ValueSet.ALL : ValueSet.NONE;
      default -> ValueSet.ALL;
    };
  }

  private static Range widen(Schema dataset, Range range) {
    Value first = inside(range.low(), range.includesLow() ? 0 : 1);
    Value last = inside(range.high(), range.includesHigh() ? 0 : -1);
    if (first != null && last != null && first.compareTo(last) > 0) {
      return new Range(first, false, first, false);
    }
    return new Range(
        first == null ? null : startOf(dataset, first),
        first != null,
        last == null ? null : holding(dataset, last).high(),
        false);
  }

  /** The number next to a range's end. An end far beyond 64 bits is pulled in, to leave room. */
  private static @Nullable Value inside(@Nullable Value end, int step) {
    return end instanceof Value.Whole whole
        ? plus(new Value.Whole(Math.clamp(whole.high(), -2, 2), whole.low()), step)
        : null;
  }

  private static Value plus(Value.Whole number, long more) {
    return Value.Whole.of(number.toBigInteger().add(BigInteger.valueOf(more)));
  }
}
