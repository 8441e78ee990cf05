package io.hdstore.adapters.duckdb.traces;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.EightBytes;
import io.hdstore.domain.column.Hashes;
import io.hdstore.domain.column.ValueTable;

/** Numbers the distinct texts of a chunk. A short one that recurs costs a few comparisons. */
final class Words {
  private static final int BITS = 8;
  private static final int SHORT = 23;

  private final ValueTable table = new ValueTable();

  /** Four longs each: three of text with the length plus 1 in the last byte, and the number. */
  private final long[] recent = new long[4 << BITS];

  /** The text must be followed by {@link Chunks#PADDING}. */
  int numberOf(byte[] text, int start, int end) {
    int length = end - start;
    if (length > SHORT) {
      return table.numberOf(text, start, end);
    }
    long first = part(text, start, length);
    long second = length > 8 ? part(text, start + 8, length - 8) : 0;
    long third = (length > 16 ? part(text, start + 16, length - 16) : 0) | (length + 1L) << 56;
    int at = (int) (Hashes.spread(first + 31 * second + third) >>> (64 - BITS)) << 2;
    if (recent[at] != first || recent[at + 1] != second || recent[at + 2] != third) {
      recent[at] = first;
      recent[at + 1] = second;
      recent[at + 2] = third;
      recent[at + 3] = table.numberOf(text, start, end);
    }
    return (int) recent[at + 3];
  }

  int numberOf(byte[] text) {
    return table.numberOf(text, 0, text.length);
  }

  Column.Bytes values() {
    return table.values();
  }

  /** The first eight bytes of a text, with zeros behind its end. */
  static long part(byte[] text, int at, int length) {
    return EightBytes.at(text, at) & (length >= 8 ? -1 : (1L << (8 * length)) - 1);
  }
}
