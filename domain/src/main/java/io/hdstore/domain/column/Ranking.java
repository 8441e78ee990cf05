package io.hdstore.domain.column;

import io.hdstore.domain.value.Kind;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The distinct values of a column of strings or wides, in order, and each row's place among them.
 *
 * @param ranks 0 in a null row
 */
public record Ranking(Column entries, long[] ranks) {
  private static final int RECENT = 1 << 9;

  public static Ranking of(Column.Wides column, Kind kind) {
    int[] order = IntStream.range(0, column.size()).filter(row -> !column.isNull(row)).toArray();
    long[] low = new long[column.size()];
    long[] high = new long[column.size()];
    for (int row = 0; row < column.size(); row++) {
      low[row] = column.low()[row] ^ Long.MIN_VALUE;
      high[row] = column.high()[row] ^ (kind == Kind.ADDRESS ? Long.MIN_VALUE : 0);
    }
    RadixSort.sort(high, order, 0, order.length);
    RadixSort.forEachTie(
        high, order, 0, order.length, (from, to) -> RadixSort.sort(low, order, from, to));
    long[] ranks = new long[column.size()];
    int[] firsts = new int[order.length];
    int distinct = 0;
    for (int row : order) {
      if (distinct == 0
          || low[row] != low[firsts[distinct - 1]]
          || high[row] != high[firsts[distinct - 1]]) {
        firsts[distinct++] = row;
      }
      ranks[row] = distinct - 1L;
    }
    return new Ranking(Columns.take(column, firsts, distinct, null), ranks);
  }

  public static Ranking of(Column.Bytes column) {
    ValueTable table = new ValueTable();
    long[] ranks = numbers(column, table);
    boolean[] nulls = column.nulls();
    Column.Bytes distinct = table.values();
    int[] order = orderOf(distinct);
    int[] rankOf = new int[order.length];
    for (int rank = 0; rank < order.length; rank++) {
      rankOf[order[rank]] = rank;
    }
    for (int row = 0; row < ranks.length; row++) {
      ranks[row] = nulls != null && nulls[row] ? 0 : rankOf[(int) ranks[row]];
    }
    return new Ranking(Columns.take(distinct, order, order.length), ranks);
  }

  /** Each row's number in the table. Rows that share their bytes mostly need no hashing. */
  private static long[] numbers(Column.Bytes column, ValueTable table) {
    long[] numbers = new long[column.size()];
    int[] starts = column.starts();
    int[] ends = column.ends();
    boolean[] nulls = column.nulls();
    int slots = Math.min(RECENT, Integer.highestOneBit(column.size() | 1));
    // Pairs of where some bytes lie and their number.
    long[] recent = new long[2 * slots];
    Arrays.fill(recent, -1);
    for (int row = 0; row < numbers.length; row++) {
      if (nulls == null || !nulls[row]) {
        long place = ((long) starts[row] << Integer.SIZE) | ends[row];
        int slot = 2 * ((starts[row] ^ (starts[row] >>> 9)) & (slots - 1));
        if (recent[slot] != place) {
          recent[slot] = place;
          recent[slot + 1] = table.numberOf(column.data(), starts[row], ends[row]);
        }
        numbers[row] = recent[slot + 1];
      }
    }
    return numbers;
  }

  /** Sorts distinct strings seven bytes at a time, going on only where those tie. */
  private static int[] orderOf(Column.Bytes distinct) {
    record Tied(int from, int to, int depth) {}
    int[] order = RadixSort.identity(distinct.size());
    long[] keys = new long[distinct.size()];
    Deque<Tied> work = new ArrayDeque<>(List.of(new Tied(0, order.length, 0)));
    while (!work.isEmpty()) {
      Tied tied = work.pop();
      for (int i = tied.from(); i < tied.to(); i++) {
        keys[order[i]] = sevenBytes(distinct, order[i], tied.depth());
      }
      RadixSort.sort(keys, order, tied.from(), tied.to());
      RadixSort.forEachTie(
          keys,
          order,
          tied.from(),
          tied.to(),
          (from, to) -> work.push(new Tied(from, to, tied.depth() + 7)));
    }
    return order;
  }

  /** The bytes at a depth, and below them how many there are, so that a prefix sorts first. */
  private static long sevenBytes(Column.Bytes column, int row, int depth) {
    int start = column.starts()[row] + depth;
    int length = Math.min(7, column.ends()[row] - start);
    long key = 0;
    for (int i = 0; i < length; i++) {
      key |= (column.data()[start + i] & 0xffL) << (51 - 8 * i);
    }
    return key | length;
  }
}
