package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.RealCoding;
import java.util.Arrays;

/**
 * The count, sum and bounds of one field in each of some cells. A real field's sums and bounds are
 * ordered bits. A whole sum wraps around, so it is kept only where it cannot.
 */
final class Cells {
  final long[] counts;
  final long[] sums;
  final long[] mins;
  final long[] maxes;
  private final boolean real;

  private Cells(int size, boolean real) {
    this.real = real;
    counts = new long[size];
    sums = new long[size];
    mins = new long[size];
    maxes = new long[size];
    Arrays.fill(mins, Long.MAX_VALUE);
    Arrays.fill(maxes, Long.MIN_VALUE);
  }

  /**
   * @param rowCounts the rows in each cell
   */
  static Cells of(Column column, int[] cellOfRow, long[] rowCounts) {
    Cells cells = new Cells(rowCounts.length, column instanceof Column.Doubles);
    if (column instanceof Column.Longs longs && column.nulls() == null) {
      System.arraycopy(rowCounts, 0, cells.counts, 0, rowCounts.length);
      cells.addLongs(longs.values(), cellOfRow);
    } else {
      for (int row = 0; row < cellOfRow.length; row++) {
        cells.addRow(cellOfRow[row], column, row);
      }
    }
    return cells;
  }

  /** Fewer cells, where each of these goes into the one that {@code targets} names. */
  Cells rollUp(int[] targets, int size) {
    Cells merged = new Cells(size, real);
    for (int cell = 0; cell < targets.length; cell++) {
      merged.add(targets[cell], counts[cell], sums[cell], mins[cell], maxes[cell]);
    }
    return merged;
  }

  private void addLongs(long[] values, int[] cellOfRow) {
    for (int row = 0; row < cellOfRow.length; row++) {
      int cell = cellOfRow[row];
      long value = values[row];
      sums[cell] += value;
      if (value < mins[cell]) {
        mins[cell] = value;
      }
      if (value > maxes[cell]) {
        maxes[cell] = value;
      }
    }
  }

  private void addRow(int cell, Column column, int row) {
    if (!column.isNull(row)) {
      long value =
          column instanceof Column.Doubles doubles
              ? RealCoding.orderedBits(doubles.values()[row])
              : ((Column.Longs) column).values()[row];
      add(cell, 1, value, value, value);
    }
  }

  private void add(int cell, long count, long sum, long min, long max) {
    counts[cell] += count;
    sums[cell] =
        real
            ? RealCoding.orderedBits(
                RealCoding.DOUBLES.real(sums[cell]) + RealCoding.DOUBLES.real(sum))
            : sums[cell] + sum;
    mins[cell] = Math.min(mins[cell], min);
    maxes[cell] = Math.max(maxes[cell], max);
  }
}
