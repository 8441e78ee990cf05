package io.hdstore.domain.scan;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.RadixSort;
import io.hdstore.domain.column.Ranking;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.query.Scan.SortKey;
import io.hdstore.domain.value.Kind;
import java.util.Arrays;
import java.util.List;

/** Sorts rows as SQL does. Each key after the first is looked at only where those before it tie. */
public final class RowOrder {
  private final Rows rows;
  private final List<Kind> kinds;
  private final List<SortKey> keys;
  private final int wanted;
  private final long[][] ranksByKey;
  private final int[] order;

  private RowOrder(Rows rows, List<Kind> kinds, List<SortKey> keys, int wanted) {
    this.rows = rows;
    this.kinds = kinds;
    this.keys = keys;
    this.wanted = wanted;
    this.ranksByKey = new long[2 * keys.size()][0];
    this.order = RadixSort.identity(rows.size());
  }

  /** The first rows in the order of the keys. */
  public static Rows first(Rows rows, List<Kind> kinds, List<SortKey> keys, long limit) {
    RowOrder sorter = new RowOrder(rows, kinds, keys, (int) Math.min(limit, rows.size()));
    sorter.sort(0, 0, rows.size());
    return rows.take(sorter.order, sorter.wanted);
  }

  /** Each key makes two levels: whether the value is null, and then the value. */
  private void sort(int level, int from, int to) {
    if (level == ranksByKey.length || from >= wanted) {
      return;
    }
    if (level % 2 == 0 && rows.column(keys.get(level / 2).column()).nulls() == null) {
      sort(level + 1, from, to);
      return;
    }
    if (ranksByKey[level].length == 0) {
      ranksByKey[level] = ranks(keys.get(level / 2), level % 2 == 0);
    }
    long[] ranks = ranksByKey[level];
    RadixSort.sort(ranks, order, from, to);
    RadixSort.forEachTie(ranks, order, from, to, (start, end) -> sort(level + 1, start, end));
  }

  private long[] ranks(SortKey key, boolean ofNulls) {
    Column column = rows.column(key.column());
    long[] ranks = new long[rows.size()];
    if (ofNulls) {
      Arrays.setAll(ranks, row -> column.isNull(row) == key.nullsFirst() ? 0 : 1);
      return ranks;
    }
    long[] rising =
        switch (column) {
          case Column.Longs longs -> longs.values();
          case Column.Doubles doubles ->
              Arrays.stream(doubles.values(), 0, ranks.length)
                  .mapToLong(value -> RealCoding.orderedBits(value + 0.0))
                  .toArray();
          case Column.Wides wides -> Ranking.of(wides, kinds.get(key.column())).ranks();
          case Column.Bytes bytes -> Ranking.of(bytes).ranks();
          case Column.Lists _ -> throw new IllegalArgumentException("Lists are not sorted here");
        };
    long flip = key.descending() ? -1 : 0;
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = column.isNull(row) ? 0 : rising[row] ^ flip;
    }
    return ranks;
  }
}
