package io.hdstore.domain.encoding;

import io.hdstore.domain.column.RadixSort;

/** The rows that kernels handle at once, and one thread's scratch space for doing so. */
public final class Page {
  public static final int ROWS = 1024;

  /** How long an array of positions must be: a kernel may write a little past the last row. */
  public static final int POSITIONS = ROWS + 64;

  /** A number and its patch take up to 66 bits. */
  final byte[] bytes = new byte[9 * ROWS + BitPacking.PADDING];

  final long[] codes = new long[ROWS];
  final long[] upperBits = new long[ROWS];
  final long[] marks = new long[ROWS / Long.SIZE + 1];

  private static final int[] EVERY_ROW = RadixSort.identity(ROWS);

  public static void selectAll(int[] positions, int count) {
    System.arraycopy(EVERY_ROW, 0, positions, 0, count);
  }

  /** Writes the position of each bit that is set, and returns how many they are. */
  public static int positionsOf(long[] marks, int[] positions) {
    int count = 0;
    for (int word = 0; word < marks.length; word++) {
      for (long bits = marks[word]; bits != 0; bits &= bits - 1) {
        positions[count++] = Long.SIZE * word + Long.numberOfTrailingZeros(bits);
      }
    }
    return count;
  }

  public static int countFor(int rows) {
    return (rows + ROWS - 1) / ROWS;
  }

  public static int rowsIn(int page, int rows) {
    return Math.min(ROWS, rows - page * ROWS);
  }
}
