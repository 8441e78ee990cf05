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

  /** Cell {@code c} has the rows in {@code order} from {@code starts[c]} to the next start. */
  static Cells of(Column column, int[] order, int[] starts) {
    Cells cells = new Cells(starts.length - 1, column instanceof Column.Doubles);
    for (int cell = 0; cell < starts.length - 1; cell++) {
      if (column instanceof Column.Longs longs && column.nulls() == null) {
        cells.addRun(cell, longs.values(), order, starts[cell], starts[cell + 1]);
      } else {
        for (int i = starts[cell]; i < starts[cell + 1]; i++) {
          cells.addRow(cell, column, order[i]);
        }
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

  private void addRun(int cell, long[] values, int[] order, int from, int to) {
    long sum = 0;
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      long value = values[order[i]];
      sum += value;
      min = Math.min(min, value);
      max = Math.max(max, value);
    }
    add(cell, (long) to - from, sum, min, max);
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
