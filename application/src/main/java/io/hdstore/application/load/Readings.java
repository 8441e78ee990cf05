package io.hdstore.application.load;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ValueTable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToLongFunction;

/** What the values of a column mean. Each text, and each small number, is read only once. */
final class Readings {
  private static final int SMALL = 256;

  private final Column column;
  private final IntToLongFunction reading;
  private final ValueTable texts = new ValueTable();
  private final BitSet known = new BitSet();
  private long[] meanings = new long[SMALL];

  /**
   * @param reading gives the meaning of a row's value
   */
  Readings(Column column, IntToLongFunction reading) {
    this.column = column;
    this.reading = reading;
  }

  long of(int row) {
    int number = column.isNull(row) ? -1 : numberOf(row);
    if (number < 0) {
      return reading.applyAsLong(row);
    }
    if (!known.get(number)) {
      if (number == meanings.length) {
        meanings = Arrays.copyOf(meanings, 2 * number);
      }
      meanings[number] = reading.applyAsLong(row);
      known.set(number);
    }
    return meanings[number];
  }

  /** Equal for equal values, or -1. */
  private int numberOf(int row) {
    if (column instanceof Column.Bytes text) {
      return texts.numberOf(text.data(), text.starts()[row], text.ends()[row]);
    }
    long value = column instanceof Column.Longs longs ? longs.values()[row] : -1;
    return value >= 0 && value < SMALL ? (int) value : -1;
  }
}
