package io.hdstore.domain.statistics;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.encoding.PagePacker;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A block's rows, divided into a cell for each value of a column, and a last one for null.
 *
 * @param places the cell of each row
 * @param starts where each cell begins when the rows are sorted by cell
 * @param values a data chunk with each cell's value
 */
record ValueCells(char[] places, int[] starts, byte[] values) {
  /** All rows in one cell. */
  static ValueCells single(int rows) {
    return new ValueCells(new char[rows], new int[1], new byte[0]);
  }

  static ValueCells of(CodedColumn column) {
    long[] codes = column.distinct().clone();
    Arrays.sort(codes);
    char[] places = column.hasFewValues() ? column.places() : places(column, codes);
    int cells = codes.length + (column.nulls() == null ? 0 : 1);
    int[] starts = new int[cells + 1];
    for (int row = 0; row < column.size(); row++) {
      starts[places[row] + 1]++;
    }
    for (int cell = 1; cell < cells; cell++) {
      starts[cell] += starts[cell - 1];
    }
    long[] cellCodes = Arrays.copyOf(codes, cells);
    boolean[] nulls = null;
    if (cells > codes.length) {
      cellCodes[cells - 1] = codes[codes.length - 1];
      nulls = new boolean[cells];
      nulls[cells - 1] = true;
    }
    return new ValueCells(
        places,
        Arrays.copyOf(starts, cells),
        ColumnChunk.write(column.coding(), PagePacker.pack(cellCodes, cells), cells, nulls));
  }

  int count() {
    return starts.length;
  }

  /** Sorts a column's values by cell, without its nulls, and returns where each cell's end. */
  int[] sort(Column column, long[] sorted) {
    long[] unsorted = Sketch.valuesOf(column);
    boolean[] nulls = column.nulls();
    int[] ends = starts.clone();
    for (int row = 0; row < column.size(); row++) {
      if (nulls == null || !nulls[row]) {
        sorted[ends[places[row]]++] = unsorted[row];
      }
    }
    return ends;
  }

  private static char[] places(CodedColumn column, long[] sortedCodes) {
    long[] codes = new PackedLongs(MemorySegment.ofArray(column.packedCodes())).toArray(new Page());
    boolean ranked = column.coding() instanceof DictionaryCoding;
    boolean[] nulls = column.nulls();
    char[] places = new char[codes.length];
    for (int row = 0; row < places.length; row++) {
      long place = ranked ? codes[row] : Arrays.binarySearch(sortedCodes, codes[row]);
      places[row] = (char) (nulls != null && nulls[row] ? sortedCodes.length : place);
    }
    return places;
  }
}
