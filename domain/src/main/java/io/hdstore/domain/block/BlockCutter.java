package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;

/** Sorts rows by batch, and cuts them into blocks that split a batch only when it is too large. */
final class BlockCutter {
  /** The rows of one block. {@code batchEnds} says where each of its batches ends. */
  record Cut(long[] references, int[] batchEnds) {}

  private BlockCutter() {}

  static List<Cut> cut(Schema schema, Parts parts, int maxRows) {
    long[] references = parts.references();
    Field field = schema.batchField();
    long[] batches =
        batchNumbers(schema, parts.pick(schema.fields().indexOf(field), field.kind(), references));
    int[] order = RadixSort.identity(references.length);
    RadixSort.sort(batches, order, 0, order.length);

    List<Cut> cuts = new ArrayList<>();
    List<Integer> ends = new ArrayList<>();
    int blockStart = 0;
    for (int start = 0, end; start < order.length; start = end) {
      end = start + 1;
      while (end < order.length && batches[order[end]] == batches[order[start]]) {
        end++;
      }
      int pieces = Math.ceilDiv(end - start, maxRows);
      for (long piece = 1; piece <= pieces; piece++) {
        int pieceEnd = start + (int) ((end - start) * piece / pieces);
        if (pieceEnd - blockStart > maxRows) {
          cuts.add(cutOf(references, order, blockStart, ends));
          blockStart += ends.getLast();
          ends.clear();
        }
        ends.add(pieceEnd - blockStart);
      }
    }
    if (!ends.isEmpty()) {
      cuts.add(cutOf(references, order, blockStart, ends));
    }
    return cuts;
  }

  /** A number for each row that is equal within a batch, and rises from batch to batch. */
  static long[] batchNumbers(Schema schema, Column column) {
    if (column instanceof Column.Bytes bytes) {
      return Ranking.of(bytes).ranks();
    }
    if (column instanceof Column.Wides wides) {
      return Ranking.of(wides, Kind.WHOLE).ranks();
    }
    long[] values = ((Column.Longs) column).values();
    long width = schema.batchWidth();
    long[] numbers = new long[column.size()];
    long number = 0;
    for (int row = 0; row < numbers.length; row++) {
      // Neighbours mostly share a batch, which spares the division.
      if (Long.compareUnsigned(values[row] - number * width, width) >= 0
          || values[row] < 0 != number < 0) {
        number = Math.floorDiv(values[row], width);
      }
      numbers[row] = number;
    }
    return numbers;
  }

  private static Cut cutOf(long[] references, int[] order, int start, List<Integer> ends) {
    long[] picked = new long[ends.getLast()];
    for (int i = 0; i < picked.length; i++) {
      picked[i] = references[order[start + i]];
    }
    return new Cut(picked, ends.stream().mapToInt(Integer::intValue).toArray());
  }
}
