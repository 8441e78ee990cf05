package io.hdstore.domain.summary;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Several dimensions that share one pass over the rows. There is a cell for each batch and each
 * combination of their values, and each dimension's summary is rolled up from those.
 */
final class Combinations {
  private final List<Dimension> dimensions;
  private final int[] cellOfRow;
  private final long[] rowCounts;
  private final int perBatch;

  Combinations(List<Dimension> dimensions, int[] batchEnds) {
    this.dimensions = List.copyOf(dimensions);
    cellOfRow = new int[batchEnds[batchEnds.length - 1]];
    for (int batch = 1; batch < batchEnds.length; batch++) {
      Arrays.fill(cellOfRow, batchEnds[batch - 1], batchEnds[batch], batch);
    }
    int combinations = 1;
    for (Dimension dimension : dimensions) {
      if (dimension.width() > 1) {
        subdivide(cellOfRow, dimension.column().places(), dimension.width());
      }
      combinations *= dimension.width();
    }
    perBatch = combinations;
    rowCounts = new long[batchEnds.length * perBatch];
    count(cellOfRow, rowCounts);
  }

  List<Dimension> dimensions() {
    return dimensions;
  }

  /** The row counts of the cells that {@link #targets} named. */
  long[] rowCounts(int[] targets) {
    long[] merged = new long[targets[targets.length - 1] + 1];
    for (int cell = 0; cell < targets.length; cell++) {
      merged[targets[cell]] += rowCounts[cell];
    }
    return merged;
  }

  List<Cells> cellsOf(List<Measured> measures) {
    List<Cells> all = new ArrayList<>();
    Deque<Integer> plain = new ArrayDeque<>();
    IdentityHashMap<Column, Cells> done = new IdentityHashMap<>();
    for (Measured measure : measures) {
      Cells twin = done.get(measure.column());
      if (twin != null) {
        all.add(twin);
        continue;
      }
      Cells cells = new Cells(rowCounts.length, measure.field().kind() == Kind.REAL);
      Optional<Dimension> same =
          dimensions.stream().filter(each -> each.field().equals(measure.field())).findAny();
      if (measure.constant() && measure.column() instanceof Column.Longs longs) {
        for (int cell = 0; cell < rowCounts.length; cell++) {
          cells.addRepeated(cell, longs.values()[0], rowCounts[cell]);
        }
      } else if (measure.column() instanceof Column.Longs && same.isPresent()) {
        addOwnValues(cells, same.get());
      } else if (measure.column() instanceof Column.Longs && measure.column().nulls() == null) {
        plain.add(all.size());
      } else {
        cells.addRows(measure.column(), cellOfRow);
      }
      done.put(measure.column(), cells);
      all.add(cells);
    }
    IntFunction<long[]> values =
        measure -> ((Column.Longs) measures.get(measure).column()).values();
    while (!plain.isEmpty()) {
      int first = plain.remove();
      int second = plain.isEmpty() ? first : plain.remove();
      Cells others = second == first ? new Cells(rowCounts.length, false) : all.get(second);
      Cells.addTwo(all.get(first), values.apply(first), others, values.apply(second), cellOfRow);
    }
    return all;
  }

  /** A cell holds one value of each of its dimensions, so their rows need not be read. */
  private void addOwnValues(Cells cells, Dimension dimension) {
    long[] values = ((Column.Longs) dimension.column().distinctValues()).values();
    int[] targets = targets(dimension);
    for (int cell = 0; cell < targets.length; cell++) {
      int place = targets[cell] % dimension.width();
      if (!dimension.isNull(place)) {
        cells.addRepeated(cell, values[place], rowCounts[cell]);
      }
    }
  }

  /** For each cell, the cell of the dimension's summary, or of the totals, that it belongs to. */
  int[] targets(@Nullable Dimension dimension) {
    int width = dimension == null ? 1 : dimension.width();
    int stride = 1;
    for (int later = dimensions.size() - 1;
        later >= 0 && !dimensions.get(later).equals(dimension);
        later--) {
      stride *= dimensions.get(later).width();
    }
    int[] targets = new int[rowCounts.length];
    for (int cell = 0; cell < targets.length; cell++) {
      targets[cell] = cell / perBatch * width + cell / stride % width;
    }
    return targets;
  }

  private static void subdivide(int[] cellOfRow, char[] places, int width) {
    for (int row = 0; row < cellOfRow.length; row++) {
      cellOfRow[row] = cellOfRow[row] * width + places[row];
    }
  }

  private static void count(int[] cellOfRow, long[] counts) {
    for (int cell : cellOfRow) {
      counts[cell]++;
    }
  }
}
