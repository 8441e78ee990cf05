package io.hdstore.domain.evaluation;

import io.hdstore.domain.query.ScanDeclined;

/**
 * How the values that have {@link Symbols} are spread over tables, so that threads rarely wait for
 * one another.
 *
 * @param budget the bytes that all the tables of one kind may take
 */
record Shards(long budget) {
  static final int COUNT = 16;

  static int of(long hash) {
    return (int) (hash >>> 24) & (COUNT - 1);
  }

  /** The symbol of the value with this number in its shard's table. */
  static long symbol(int number, int shard) {
    return (long) number * COUNT + shard;
  }

  long checked(long newSymbol, long tableBytes) {
    if (newSymbol >= Symbols.MAX_COUNT
        || tableBytes > Math.clamp(budget / COUNT, 1 << 16, 1 << 30)) {
      throw new ScanDeclined("the distinct strings or addresses outgrow the memory budget");
    }
    return newSymbol;
  }
}
