package io.hdstore.adapters.duckdb.traces;


import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ValueTable;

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
    return new Cells(column, Form.TEXT, count, rows, numbers, table.values());
  }
}
