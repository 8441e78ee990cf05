package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * A small account of some values. Merging the sketches of any parts gives the sketch of the whole,
 * but for the rounding of doubles. One thread uses it at a time, even only to read it.
 */
public sealed interface Sketch permits Distribution, Ranks, Timeline {
  /** Adds a whole number, or the bits of a double. */
  void add(long value);

  /** Adds many values, faster than one at a time. */
  void addAll(long[] values, int from, int to);

  /** Adds the values of a sketch of the same form, which {@link #write} wrote at {@code start}. */
  void merge(byte[] bytes, int start);

  void write(ByteSink sink);

  boolean isEmpty();

  /** About how much heap it takes. */
  long heapBytes();

  default byte[] toBytes() {
    ByteSink sink = new ByteSink(256);
    write(sink);
    return sink.toBytes();
  }

  /** The longs or doubles of a column, as sketches take them. Do not change them. */
  static long[] valuesOf(Column column) {
    if (column instanceof Column.Longs longs) {
      return longs.values();
    }
    double[] doubles = ((Column.Doubles) column).values();
    long[] bits = new long[column.size()];
    Arrays.setAll(bits, row -> Double.doubleToRawLongBits(doubles[row]));
    return bits;
  }

  static ByteBuffer reader(byte[] bytes, int start) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(start);
  }
}
