package io.hdstore.adapters.duckdb.traces;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects one column's values while a chunk is parsed. */
final class ColumnDraft {
  final String name;

  /** Whether digits are a name here, and no number. */
  final boolean isText;

  private final Values wholes = new Values();
  private final Values reals = new Values();
  private final Values texts = new Values();
  private @Nullable Words words;

  /** The last event that named this column. */
  long event = -1;

  /** Its place among the members of that event. */
  int member;

  /** How many members of that event found the column taken. */
  int repeats;

  private static final class Values {
    long[] rows = {};
    long[] values = {};
    int count;

    /** How many rows are noted. Until an event lacks the column, its rows need not be. */
    int noted;

    void add(int row, long value) {
      if (count == rows.length) {
        grow();
      }
      if (row != count) {
        rows[count] = row;
        noted++;
      }
      values[count++] = value;
    }

    private void grow() {
      rows = Arrays.copyOf(rows, 2 * count + 100);
      values = Arrays.copyOf(values, rows.length);
    }
  }

  ColumnDraft(String name) {
    this.name = name;
    this.isText = ColumnNames.holdsText(name);
  }

  void addWhole(int row, long value) {
    wholes.add(row, value);
  }

  void addReal(int row, double value) {
    reals.add(row, Double.doubleToLongBits(value));
  }

  void addText(int row, byte[] chunk, int start, int end) {
    texts.add(row, words().numberOf(chunk, start, end));
  }

  void addText(int row, String text) {
    texts.add(row, words().numberOf(Texts.bytes(text)));
  }

  /** Lends what has been collected until the next value is added, and starts again. */
  void moveTo(int size, List<Cells> cells) {
    move(wholes, Form.WHOLE, size, cells);
    move(reals, Form.REAL, size, cells);
    move(texts, Form.TEXT, size, cells);
    words = null;
  }

  private void move(Values from, Form form, int size, List<Cells> cells) {
    if (from.count > 0) {
      for (int row = 0; from.count < size && row < from.count - from.noted; row++) {
        from.rows[row] = row;
      }
      cells.add(
          new Cells(
              name,
              form,
              from.count,
              from.rows,
              from.values,
              form == Form.TEXT ? words().values() : Cells.NO_TEXTS));
      from.count = 0;
      from.noted = 0;
    }
  }

  private Words words() {
    if (words == null) {
      words = new Words();
    }
    return words;
  }
}
