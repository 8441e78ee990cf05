package io.hdstore.domain.encoding;

import io.hdstore.domain.column.RadixSort;

/** The rows that kernels handle at once, and one thread's scratch space for doing so. */
public final class Page {
  public static final int ROWS = 1024;

  /** How long an array of positions must be: a kernel may write a little past the last row. */
  public static final int POSITIONS = ROWS + 64;

  final byte[] bytes = new byte[8 * ROWS + BitPacking.PADDING];
  final long[] codes = new long[ROWS];

  private static final int[] EVERY_ROW = RadixSort.identity(ROWS);

  public static void selectAll(int[] positions, int count) {
    System.arraycopy(EVERY_ROW, 0, positions, 0, count);
  }

  public static int countFor(int rows) {
    return (rows + ROWS - 1) / ROWS;
  }

  public static int rowsIn(int page, int rows) {
    return Math.min(ROWS, rows - page * ROWS);
  }
}
