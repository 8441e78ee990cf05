package io.hdstore.domain.statistics;

import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;

/**
 * A block's rows, sorted into a cell for each value of a column, and a last one for null.
 *
 * @param rows the rows of each cell in turn
 * @param ends where each cell ends among them
 * @param values a data chunk with each cell's value
 */
record ValueCells(int[] rows, int[] ends, byte[] values) {
  /** All rows in one cell. */
  static ValueCells single(int size) {
    return new ValueCells(RadixSort.identity(size), new int[] {size}, new byte[0]);
  }

  static ValueCells of(CodedColumn column) {
    long[] codes = column.distinct().clone();
    Arrays.sort(codes);
    char[] places = column.hasFewValues() ? column.places() : places(column, codes);
    int cells = codes.length + (column.nulls() == null ? 0 : 1);
    int[] next = new int[cells + 1];
    for (int row = 0; row < column.size(); row++) {
      next[places[row] + 1]++;
    }
    for (int cell = 0; cell < cells; cell++) {
      next[cell + 1] += next[cell];
    }
    int[] rows = new int[column.size()];
    for (int row = 0; row < rows.length; row++) {
      rows[next[places[row]]++] = row;
    }
    long[] cellCodes = Arrays.copyOf(codes, cells);
    boolean[] nulls = null;
    if (cells > codes.length) {
      cellCodes[cells - 1] = codes[codes.length - 1];
      nulls = new boolean[cells];
      nulls[cells - 1] = true;
    }
    return new ValueCells(
        rows,
        Arrays.copyOf(next, cells),
        ColumnChunk.write(column.coding(), PackedLongs.pack(cellCodes, cells), cells, nulls));
  }

  int start(int cell) {
    return cell == 0 ? 0 : ends[cell - 1];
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
