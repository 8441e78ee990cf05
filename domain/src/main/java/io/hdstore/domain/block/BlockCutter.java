package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.Parts.Runs;
import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** Sorts rows by batch, and cuts them into blocks that split a batch only when it is too large. */
final class BlockCutter {
  /** The rows of one block. {@code batchEnds} says where each of its batches ends. */
  record Cut(Runs runs, int[] batchEnds) {}

  /**
   * With this many batches, a block ends at a quarter of its size. Small batches are not sorted, so
   * a search reads all of a block that has its value, and one summary cell spans the whole block.
   */
  private static final int MANY_BATCHES = 64;

  private final int maxRows;
  private final List<Cut> cuts = new ArrayList<>();
  private Runs block = new Runs();
  private IntStream.Builder batchEnds = IntStream.builder();
  private int batches;

  private BlockCutter(int maxRows) {
    this.maxRows = maxRows;
  }

  static List<Cut> cut(Schema schema, Parts parts, int maxRows) {
    Runs all = parts.all();
    Field field = schema.batchField();
    long[] batches =
        batchNumbers(schema, parts.pick(schema.fields().indexOf(field), field.kind(), all));

    // Rows mostly arrive in order, so there are far fewer runs of one batch to sort than rows.
    Runs runs = new Runs();
    for (int part = 0, offset = 0; part < all.count(); offset += all.length(part++)) {
      for (int start = 0, end; start < all.length(part); start = end) {
        long batch = batches[offset + start];
        end = start + 1;
        while (end < all.length(part) && batches[offset + end] == batch) {
          end++;
        }
        batches[runs.count()] = batch;
        runs.add(part, start, end - start);
      }
    }
    int[] order = RadixSort.identity(runs.count());
    RadixSort.sort(batches, order, 0, order.length);

    BlockCutter cutter = new BlockCutter(maxRows);
    for (int from = 0, to; from < order.length; from = to) {
      int rows = 0;
      for (to = from; to < order.length && batches[order[to]] == batches[order[from]]; to++) {
        rows += runs.length(order[to]);
      }
      cutter.addBatch(runs, order, from, rows);
    }
    cutter.endBlock();
    return cutter.cuts;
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
    long start = 0;
    for (int row = 0; row < numbers.length; row++) {
      // Neighbours mostly share a batch, which spares the division.
      if (Long.compareUnsigned(values[row] - start, width) >= 0 || (values[row] ^ number) < 0) {
        number = Math.floorDiv(values[row], width);
        start = number * width;
      }
      numbers[row] = number;
    }
    return numbers;
  }

  /** Adds a batch, in equal pieces if it is larger than a block. */
  private void addBatch(Runs runs, int[] order, int firstRun, int rows) {
    int next = firstRun;
    int taken = 0;
    for (int left = rows, pieces = Math.ceilDiv(rows, maxRows); pieces > 0; pieces--) {
      int piece = left / pieces;
      left -= piece;
      if (block.rows() + piece > maxRows
          || (batches >= MANY_BATCHES && block.rows() >= maxRows / 4)) {
        endBlock();
      }
      while (piece > 0) {
        int run = order[next];
        int length = Math.min(piece, runs.length(run) - taken);
        block.add(runs.part(run), runs.start(run) + taken, length);
        piece -= length;
        taken += length;
        if (taken == runs.length(run)) {
          next++;
          taken = 0;
        }
      }
      batchEnds.add(block.rows());
      batches++;
    }
  }

  private void endBlock() {
    if (block.rows() > 0) {
      cuts.add(new Cut(block, batchEnds.build().toArray()));
      block = new Runs();
      batches = 0;
      batchEnds = IntStream.builder();
    }
  }
}
