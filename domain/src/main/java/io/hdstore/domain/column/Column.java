package io.hdstore.domain.column;

import org.jspecify.annotations.Nullable;

/**
 * The values of one column for some rows. Nobody changes a column's arrays once it is made, and
 * they may be longer than {@link #size()}. The value in a null row means nothing.
 *
 * <p>Whole numbers and addresses have two forms, and a reader must accept both: {@link Longs}, and
 * {@link Wides} for when some value needs more. So a long is always a signed number or an IPv4
 * address, and a uint64 from 2^63 up or an IPv6 address is always wide.
 */
public sealed interface Column {
  int size();

  /** True for each null row, or null when there is none. */
  boolean @Nullable [] nulls();

  default boolean isNull(int row) {
    boolean[] nulls = nulls();
    return nulls != null && nulls[row];
  }

  record Longs(int size, long[] values, boolean @Nullable [] nulls) implements Column {
    public static Longs of(long... values) {
      return new Longs(values.length, values, null);
    }
  }

  record Doubles(int size, double[] values, boolean @Nullable [] nulls) implements Column {}

  /** 128-bit values: signed whole numbers, or unsigned addresses with IPv4 mapped. */
  record Wides(int size, long[] high, long[] low, boolean @Nullable [] nulls) implements Column {}

  /** Row {@code i} is the bytes from {@code starts[i]} to {@code ends[i]}; rows may share bytes. */
  record Bytes(int size, byte[] data, int[] starts, int[] ends, boolean @Nullable [] nulls)
      implements Column {}

  /** Row {@code i} is the elements from {@code offsets[i]} to {@code offsets[i + 1]}. */
  record Lists(int size, int[] offsets, Column elements, boolean @Nullable [] nulls)
      implements Column {}
}
