package io.hdstore.domain.flow;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;

/** One field of a {@link FlowBuffer}. A row is null until it is set, and may be set again. */
public final class FlowColumn {
  private final Field field;
  private final long[] low;
  private final boolean[] nulls;
  private long[] high = {};
  private boolean[] isIpv6 = {};
  private boolean hasIpv6;

  FlowColumn(Field field, int capacity) {
    this.field = field;
    low = new long[capacity];
    nulls = new boolean[capacity];
    Arrays.fill(nulls, true);
  }

  /** Sets an unsigned number, or the number of an IPv4 address. */
  public void set(int row, long value) {
    low[row] = value;
    nulls[row] = false;
    if (hasIpv6) {
      isIpv6[row] = false;
    }
  }

  public void setNull(int row) {
    set(row, 0);
    nulls[row] = true;
  }

  /** Sets an address of either family from its 128 bits. */
  public void setAddress(int row, long highBits, long lowBits) {
    if (Value.Address.isIpv4(highBits, lowBits)) {
      set(row, lowBits & 0xffff_ffffL);
      return;
    }
    if (high.length == 0) {
      high = new long[low.length];
      isIpv6 = new boolean[low.length];
    }
    set(row, lowBits);
    high[row] = highBits;
    isIpv6[row] = true;
    hasIpv6 = true;
  }

  /** The array in which the caller sets these rows, which are new. */
  public long[] claim(int from, int to) {
    Arrays.fill(nulls, from, to, false);
    return low;
  }

  public void fill(int from, int to, long value) {
    Arrays.fill(claim(from, to), from, to, value);
  }

  /** Sets a row from another column's, unless that is null. */
  public void copy(int row, Column source, int sourceRow) {
    if (source.isNull(sourceRow)) {
      return;
    }
    switch (source) {
      case Column.Wides wides when field.kind() == Kind.ADDRESS ->
          setAddress(row, wides.high()[sourceRow], wides.low()[sourceRow]);
      case Column.Wides wides -> set(row, wides.low()[sourceRow]);
      default -> set(row, ((Column.Longs) source).values()[sourceRow]);
    }
  }

  public boolean isNull(int row) {
    return nulls[row];
  }

  /** A row's number, or 0 for a null. */
  public long get(int row) {
    return nulls[row] ? 0 : low[row];
  }

  /** Whether a row is null, zero, or the unspecified address of either family. */
  public boolean isZero(int row) {
    return nulls[row] || (low[row] == 0 && !(hasIpv6 && isIpv6[row] && high[row] != 0));
  }

  /** The first rows, in these same arrays. A field that must have a value has 0 for a null. */
  Column build(int size) {
    boolean hasNulls = nulls[0] || !Arrays.equals(nulls, 0, size - 1, nulls, 1, size);
    for (int row = 0; hasNulls && !field.nullable() && row < size; row++) {
      low[row] = get(row);
    }
    boolean[] marks = hasNulls && field.nullable() ? nulls : null;
    if (hasIpv6) {
      for (int row = 0; row < size; row++) {
        if (!isIpv6[row]) {
          high[row] = 0;
          low[row] = Value.Address.IPV4_PREFIX | (low[row] & 0xffff_ffffL);
        }
      }
      return new Column.Wides(size, high, low, marks);
    }
    return field.type() == ValueType.UINT64 && hasTopBit(size)
        ? new Column.Wides(size, new long[size], low, marks)
        : new Column.Longs(size, low, marks);
  }

  private boolean hasTopBit(int size) {
    long bits = 0;
    for (int row = 0; row < size; row++) {
      bits |= low[row];
    }
    return bits < 0;
  }

  void clear() {
    Arrays.fill(nulls, true);
    Arrays.fill(isIpv6, false);
    hasIpv6 = false;
  }
}
