package io.hdstore.domain.block;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.Arrays;

/**
 * Orders the rows of each large batch by the first address field that has many values. Much of a
 * record follows from an address, so pages become narrow, and their bounds then prune searches.
 */
final class Clustering {
  /** Smaller batches have too few pages to gain, and keep the order in which their rows came. */
  private static final int MIN_ROWS = 4 * Page.ROWS;

  private static final int SAMPLES = 256;

  private Clustering() {}

  static long[] order(Schema schema, Parts parts, BlockCutter.Cut cut) {
    long[] references = cut.references();
    int column = references.length < MIN_ROWS ? -1 : keyColumn(schema, parts, references);
    if (column < 0) {
      return references;
    }
    long[] keys = keysOf(parts.pick(column, Kind.ADDRESS, references));
    int[] order = RadixSort.identity(references.length);
    int start = 0;
    for (int end : cut.batchEnds()) {
      if (end - start >= MIN_ROWS) {
        RadixSort.sort(keys, order, start, end);
      }
      start = end;
    }
    long[] ordered = new long[references.length];
    for (int i = 0; i < ordered.length; i++) {
      ordered[i] = references[order[i]];
    }
    return ordered;
  }

  private static int keyColumn(Schema schema, Parts parts, long[] references) {
    long[] sample = new long[SAMPLES];
    Arrays.setAll(sample, i -> references[i * references.length / SAMPLES]);
    for (int column = 0; column < schema.fields().size(); column++) {
      if (schema.fields().get(column).kind() == Kind.ADDRESS
          && Arrays.stream(keysOf(parts.pick(column, Kind.ADDRESS, sample))).distinct().count()
              > SAMPLES / 4) {
        return column;
      }
    }
    return -1;
  }

  private static long[] keysOf(Column addresses) {
    return addresses instanceof Column.Wides wides
        ? Ranking.of(wides, Kind.ADDRESS).ranks()
        : ((Column.Longs) addresses).values();
  }
}
