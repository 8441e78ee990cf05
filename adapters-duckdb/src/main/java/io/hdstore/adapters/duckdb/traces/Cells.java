package io.hdstore.adapters.duckdb.traces;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ValueTable;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;

/**
 * The values of one form that one column has in a piece. Most arguments are in few events, so only
 * those take room.
 *
 * @param rows rising, one for each value; until they are packed, unset if every event has one
 * @param texts what the values of {@link Form#TEXT} point into
 */
record Cells(String column, Form form, int count, long[] rows, long[] values, Column.Bytes texts) {
  static final Column.Bytes NO_TEXTS = new ValueTable().values();

  Cells named(String name) {
    return new Cells(name, form, count, rows, values, texts);
  }

  /** The same rows with other texts. */
  Cells pointing(long[] places, Column.Bytes into) {
    return new Cells(column, Form.TEXT, count, rows, places, into);
  }

  Cells where(LongPredicate wanted) {
    int[] kept = IntStream.range(0, count).filter(i -> wanted.test(values[i])).toArray();
    long[] keptRows = IntStream.of(kept).mapToLong(i -> rows[i]).toArray();
    long[] keptValues = IntStream.of(kept).mapToLong(i -> values[i]).toArray();
    return new Cells(column, form, kept.length, keptRows, keptValues, texts);
  }

  /** How many bits the values need, without the sign. */
  int bits() {
    long all = 0;
    for (int i = 0; i < count; i++) {
      all |= values[i] ^ (values[i] >> 63);
    }
    return Long.SIZE - Long.numberOfLeadingZeros(all);
  }

  double real(int index) {
    return form == Form.REAL ? Double.longBitsToDouble(values[index]) : (double) values[index];
  }

  /** The same values as texts. */
  Cells asTexts() {
    if (form == Form.TEXT) {
      return this;
    }
    ValueTable table = new ValueTable();
    long[] numbers = new long[count];
    for (int i = 0; i < numbers.length; i++) {
      byte[] text = Texts.bytes(form == Form.REAL ? "" + real(i) : "" + values[i]);
      numbers[i] = table.numberOf(text, 0, text.length);
    }
    return pointing(numbers, table.values());
  }
}
