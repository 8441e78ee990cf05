package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import org.jspecify.annotations.Nullable;

/** Codes that are the values themselves: signed longs, or the numbers of IPv4 addresses. */
public enum IntegerCoding implements Coding {
  WHOLE(Long.MIN_VALUE, Long.MAX_VALUE),
  IPV4(0, 0xffff_ffffL);

  private final long first;
  private final long last;

  IntegerCoding(long first, long last) {
    this.first = first;
    this.last = last;
  }

  public static IntegerCoding of(Kind kind) {
    return kind == Kind.ADDRESS ? IPV4 : WHOLE;
  }

  /** Whether the value is a long or an IPv4 address, and so has a code. */
  public static boolean holds(Value value) {
    return value instanceof Value.Whole whole
        ? whole.fitsLong()
        : value instanceof Value.Address address && address.isIpv4();
  }

  /** The code of a value that has one. */
  public static long code(Value value) {
    return value instanceof Value.Whole whole
        ? whole.low()
        : ((Value.Address) value).low() & IPV4.last;
  }

  @Override
  public Value value(long code) {
    return this == IPV4 ? Value.Address.ipv4(code) : Value.of(code);
  }

  @Override
  public Column decode(long[] codes, int count, boolean @Nullable [] nulls) {
    return new Column.Longs(count, codes, nulls);
  }

  @Override
  public CodeSet codesOf(ValueSet values) {
    CodeSet.Builder codes = new CodeSet.Builder();
    for (Range range : values.rangesBetween(value(first), value(last))) {
      codes.add(lowest(range), highest(range));
    }
    return codes.build();
  }

  /** The least code in a range that overlaps the coded values. */
  public long lowest(Range range) {
    Value low = range.low();
    return low == null || !holds(low) ? first : code(low) + (range.includesLow() ? 0 : 1);
  }

  /** The greatest code in a range that overlaps the coded values. */
  public long highest(Range range) {
    Value high = range.high();
    return high == null || !holds(high) ? last : code(high) - (range.includesHigh() ? 0 : 1);
  }
}
