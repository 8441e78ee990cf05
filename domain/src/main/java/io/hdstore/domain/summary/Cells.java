package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.encoding.RealCoding;

/**
 * The count, sum and bounds of one field in each of some cells. A real field's sums and bounds are
 * ordered bits. A whole sum wraps around, so it is kept only where it cannot.
 */
final class Cells {
  private static final int COUNT = 0;
  private static final int SUM = 1;
  private static final int MIN = 2;
  private static final int MAX = 3;
  private static final int STRIDE = 4;

  /** A cell's four numbers lie together, so that a row touches one cache line. */
  private final long[] state;

  private final boolean real;

  Cells(int size, boolean real) {
    this.real = real;
    state = new long[STRIDE * size];
    for (int at = 0; at < state.length; at += STRIDE) {
      state[at + MIN] = Long.MAX_VALUE;
      state[at + MAX] = Long.MIN_VALUE;
    }
  }

  long get(Statistic statistic, int cell) {
    return state[STRIDE * cell + statistic.number()];
  }

  void addRows(Column column, int[] cellOfRow) {
    boolean[] nulls = column.nulls();
    if (column instanceof Column.Longs longs && nulls != null) {
      addLongs(longs.values(), nulls, cellOfRow);
      return;
    }
    for (int row = 0; row < cellOfRow.length; row++) {
      if (!column.isNull(row)) {
        long value =
            column instanceof Column.Doubles doubles
                ? RealCoding.orderedBits(doubles.values()[row])
                : ((Column.Longs) column).values()[row];
        add(cellOfRow[row], 1, value, value, value);
      }
    }
  }

  /** Nulls come in no order that a processor could predict, so it lists the other rows first. */
  private void addLongs(long[] values, boolean[] nulls, int[] cellOfRow) {
    int[] present = new int[Page.ROWS];
    for (int from = 0; from < cellOfRow.length; from += Page.ROWS) {
      int count = listPresent(nulls, from, Math.min(cellOfRow.length, from + Page.ROWS), present);
      addLongs(values, present, count, cellOfRow);
    }
  }

  private static int listPresent(boolean[] nulls, int from, int to, int[] present) {
    int count = 0;
    for (int row = from; row < to; row++) {
      present[count] = row;
      count += nulls[row] ? 0 : 1;
    }
    return count;
  }

  private void addLongs(long[] values, int[] rows, int count, int[] cellOfRow) {
    for (int i = 0; i < count; i++) {
      int at = STRIDE * cellOfRow[rows[i]];
      long value = values[rows[i]];
      state[at + COUNT]++;
      state[at + SUM] += value;
      widen(state, at, value);
    }
  }

  /**
   * Adds two columns that have no nulls, and leaves their counts at 0. A row often waits for the
   * row before it to update the same cell, and two columns share that wait.
   */
  static void addTwo(
      Cells first, long[] firstValues, Cells second, long[] secondValues, int[] cellOfRow) {
    for (int from = 0; from < cellOfRow.length; from += Page.ROWS) {
      addTwo(
          first.state,
          firstValues,
          second.state,
          secondValues,
          cellOfRow,
          from,
          Math.min(cellOfRow.length, from + Page.ROWS));
    }
  }

  private static void addTwo(
      long[] first,
      long[] firstValues,
      long[] second,
      long[] secondValues,
      int[] cellOfRow,
      int from,
      int to) {
    for (int row = from; row < to; row++) {
      int at = STRIDE * cellOfRow[row];
      long a = firstValues[row];
      long b = secondValues[row];
      long sumOfA = first[at + SUM] + a;
      long sumOfB = second[at + SUM] + b;
      widen(first, at, a);
      widen(second, at, b);
      first[at + SUM] = sumOfA;
      second[at + SUM] = sumOfB;
    }
  }

  /** Adds rows that all hold one whole number. */
  void addRepeated(int cell, long value, long rows) {
    if (rows > 0) {
      add(cell, rows, value * rows, value, value);
    }
  }

  /** Fewer cells, where each of these goes into the one that {@code targets} names. */
  Cells rollUp(int[] targets, int size) {
    Cells merged = new Cells(size, real);
    for (int cell = 0, at = 0; cell < targets.length; cell++, at += STRIDE) {
      merged.add(
          targets[cell], state[at + COUNT], state[at + SUM], state[at + MIN], state[at + MAX]);
    }
    return merged;
  }

  private static void widen(long[] state, int at, long value) {
    if (value > state[at + MAX]) {
      state[at + MAX] = value;
    }
    if (value < state[at + MIN]) {
      state[at + MIN] = value;
    }
  }

  private void add(int cell, long count, long sum, long min, long max) {
    int at = STRIDE * cell;
    state[at + COUNT] += count;
    state[at + SUM] =
        real
            ? RealCoding.orderedBits(
                RealCoding.DOUBLES.real(state[at + SUM]) + RealCoding.DOUBLES.real(sum))
            : state[at + SUM] + sum;
    state[at + MIN] = Math.min(state[at + MIN], min);
    state[at + MAX] = Math.max(state[at + MAX], max);
  }
}
