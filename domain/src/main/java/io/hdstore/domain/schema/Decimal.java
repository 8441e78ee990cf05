package io.hdstore.domain.schema;

import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/** An exact number with a fixed count of decimals, stored as its digits without the point. */
public record Decimal(int precision, int scale) implements Mapping {
  public static final int MAX_PRECISION = 38;
  private static final int LONG_PRECISION = 18;

  private static final List<Range> RANGES =
      IntStream.rangeClosed(0, MAX_PRECISION)
          .mapToObj(BigInteger.TEN::pow)
          .map(end -> new Range(Value.Whole.of(end.negate()), false, Value.Whole.of(end), false))
          .toList();

  public Decimal {
    if (precision < 1 || precision > MAX_PRECISION || scale < 0 || scale > precision) {
      throw new IllegalArgumentException(
          "a numeric needs a precision of 1 to " + MAX_PRECISION + ", and a scale from 0 to that");
    }
  }

  @Override
  public ValueType storedType() {
    return precision <= LONG_PRECISION ? ValueType.INT64 : ValueType.INT128;
  }

  @Override
  public String label() {
    return "numeric(" + precision + "," + scale + ")";
  }

  @Override
  public SqlType sqlType() {
    return SqlType.decimal(precision, scale);
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  @Override
  public boolean holds(Value stored) {
    Range range = RANGES.get(precision);
    return !range.startsAfter(stored) && !range.endsBefore(stored);
  }

  @Override
  public String toString() {
    return label();
  }
}
