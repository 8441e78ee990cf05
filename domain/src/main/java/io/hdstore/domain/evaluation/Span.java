package io.hdstore.domain.evaluation;

import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.value.Value;
import org.jspecify.annotations.Nullable;

/** What an expression can give over some rows. With no bounds it gives only nulls. */
public record Span(@Nullable Value min, @Nullable Value max, boolean nullable) {
  public static final Span NULL = new Span(null, null, true);

  public static final Span ANY_REAL =
      new Span(Value.of(Double.NEGATIVE_INFINITY), Value.of(Double.NaN), true);

  /** The span of no rows at all. */
  public static final Span EMPTY = new Span(null, null, false);

  public static Span of(ColumnBounds bounds) {
    return new Span(bounds.min(), bounds.max(), bounds.nullCount() > 0);
  }

  public static Span of(long min, long max, boolean nullable) {
    return new Span(Value.of(min), Value.of(max), nullable);
  }

  public boolean hasValues() {
    return min != null;
  }

  /** Whether every row gives the same value, or every row gives null. */
  public boolean isConstant() {
    return min == null || max == null || (!nullable && min.compareTo(max) == 0);
  }

  /** Whether the values are all longs, or all IPv4 addresses. */
  public boolean isNarrow() {
    return min == null || max == null || (IntegerCoding.holds(min) && IntegerCoding.holds(max));
  }

  /** The least value of a narrow span. */
  public long low() {
    return min == null ? 0 : IntegerCoding.code(min);
  }

  /** The greatest value of a narrow span. */
  public long high() {
    return max == null ? 0 : IntegerCoding.code(max);
  }

  public Span union(Span other) {
    return new Span(
        min == null || (other.min != null && other.min.compareTo(min) < 0) ? other.min : min,
        max == null || (other.max != null && other.max.compareTo(max) > 0) ? other.max : max,
        nullable || other.nullable);
  }
}
