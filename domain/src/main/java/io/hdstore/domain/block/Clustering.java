package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.encoding.DualStackCoding;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Orders the rows of each large batch by the first address field that has many values. Much of a
 * record follows from an address, so pages become narrow, and their bounds then prune searches.
 */
final class Clustering {
  /** Smaller batches have too few pages to gain, and keep the order in which their rows came. */
  private static final int MIN_ROWS = 4 * Page.ROWS;

  private static final int SAMPLES = 256;

  private Clustering() {}

  /** The block's columns with their rows in the new order. */
  static IntFunction<Column> columns(Schema schema, Parts parts, BlockCutter.Cut cut) {
    int rows = cut.runs().rows();
    IntFunction<Kind> kinds = column -> schema.fields().get(column).kind();
    IntFunction<Column> columns = column -> parts.pick(column, kinds.apply(column), cut.runs());
    for (int position = 0; rows >= MIN_ROWS && position < schema.fields().size(); position++) {
      if (schema.fields().get(position).kind() != Kind.ADDRESS) {
        continue;
      }
      Column addresses = columns.apply(position);
      long[] keys =
          addresses instanceof Column.Wides wides
              ? DualStackCoding.encode(wides).codes()
              : ((Column.Longs) addresses).values();
      if (IntStream.range(0, SAMPLES).mapToLong(i -> keys[i * rows / SAMPLES]).distinct().count()
          > SAMPLES / 4) {
        return parts.reordered(cut.runs(), order(keys, cut.batchEnds()), kinds);
      }
    }
    return columns;
  }

  private static int[] order(long[] keys, int[] batchEnds) {
    int[] order = RadixSort.identity(batchEnds[batchEnds.length - 1]);
    int start = 0;
    for (int end : batchEnds) {
      if (end - start >= MIN_ROWS) {
        RadixSort.sort(keys, order, start, end);
      }
      start = end;
    }
    return order;
  }
}
