package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.ByteSink;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * A small account of some values. Merging the sketches of any parts gives the sketch of the whole,
 * but for the rounding of doubles. One thread uses it at a time.
 */
public sealed interface Sketch permits Distribution, Timeline {
  /** Adds a whole number, or the bits of a double. */
  void add(long value);

  /** Adds the longs or doubles in some rows of a column, but for nulls. */
  default void addRows(Column column, int[] rows, int from, int to) {
    boolean[] nulls = column.nulls();
    long[] wholes = column instanceof Column.Longs longs ? longs.values() : null;
    for (int i = from; i < to; i++) {
      int row = rows[i];
      if (nulls == null || !nulls[row]) {
        add(
            wholes != null
                ? wholes[row]
                : Double.doubleToRawLongBits(((Column.Doubles) column).values()[row]));
      }
    }
  }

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

  static ByteBuffer reader(byte[] bytes, int start) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).position(start);
  }
}
