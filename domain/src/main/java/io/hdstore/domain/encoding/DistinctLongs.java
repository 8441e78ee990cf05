package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Hashes;
import java.util.Arrays;

/**
 * The distinct values of a column of longs. Values near the minimum are marked in an array, and
 * only the others are hashed, because most columns crowd at their low end.
 */
final class DistinctLongs {
  private static final int WINDOW = 1 << 16;

  private final long min;
  private final byte[] marks;

  /** Offsets from the minimum. One beyond the window is never 0, so 0 is an empty slot. */
  private long[] table = new long[256];

  private long[] far = new long[128];
  private int hashed;
  private int rowsBeyondWindow;

  /**
   * @param enough it may stop once it has found more values than this
   */
  DistinctLongs(long[] values, int size, long min, long max, int enough) {
    this.min = min;
    int most = Math.min(WINDOW, 16 * size);
    boolean allNear = Long.compareUnsigned(max - min, most) < 0;
    marks = new byte[allNear ? ((int) (max - min) + 8) & ~7 : most];
    if (allNear) {
      markAll(values, size);
    } else {
      markOrHash(values, size, enough);
    }
  }

  private void markAll(long[] values, int size) {
    for (int i = 0; i < size; i++) {
      marks[(int) (values[i] - min)] = 1;
    }
  }

  private void markOrHash(long[] values, int size, int enough) {
    long previous = 0;
    for (int i = 0; i < size; i++) {
      long offset = values[i] - min;
      if (offset >= 0 && offset < marks.length) {
        marks[(int) offset] = 1;
      } else {
        rowsBeyondWindow++;
        if (offset != previous) {
          add(offset);
          previous = offset;
          if (hashed > enough) {
            return;
          }
        }
      }
    }
  }

  int rowsBeyondWindow() {
    return rowsBeyondWindow;
  }

  /** The distinct values, in no useful order. */
  long[] values() {
    long[] bits = new long[Math.ceilDiv(marks.length, 64)];
    int marked = 0;
    for (int at = 0; at < marks.length; at += 8) {
      // The product gathers the lowest bit of each byte in its top byte.
      long eight = ((long) ByteSink.LONGS.get(marks, at) * 0x0102040810204080L) >>> 56;
      bits[at >>> 6] |= eight << at;
      marked += Long.bitCount(eight);
    }
    long[] values = new long[marked + hashed];
    int next = 0;
    for (int word = 0; word < bits.length; word++) {
      for (long rest = bits[word]; rest != 0; rest &= rest - 1) {
        values[next++] = min + 64L * word + Long.numberOfTrailingZeros(rest);
      }
    }
    for (int i = 0; i < hashed; i++) {
      values[next + i] = min + far[i];
    }
    return values;
  }

  /** Each value's position among the distinct values, which are given in order. */
  char[] ranks(long[] values, int size, long[] ordered) {
    char[] nearRanks = new char[marks.length];
    char[] farRanks = new char[table.length];
    for (int rank = 0; rank < ordered.length; rank++) {
      long offset = ordered[rank] - min;
      if (offset >= 0 && offset < marks.length) {
        nearRanks[(int) offset] = (char) rank;
      } else {
        farRanks[slotOf(offset)] = (char) rank;
      }
    }
    char[] ranks = new char[size];
    for (int i = 0; i < size; i++) {
      long offset = values[i] - min;
      ranks[i] =
          offset >= 0 && offset < nearRanks.length
              ? nearRanks[(int) offset]
              : farRanks[slotOf(offset)];
    }
    return ranks;
  }

  private void add(long offset) {
    int slot = slotOf(offset);
    if (table[slot] != 0) {
      return;
    }
    table[slot] = offset;
    far[hashed++] = offset;
    if (hashed == far.length) {
      grow();
    }
  }

  private void grow() {
    table = new long[table.length * (table.length < 1 << 17 ? 8 : 2)];
    far = Arrays.copyOf(far, table.length / 2);
    for (int i = 0; i < hashed; i++) {
      table[slotOf(far[i])] = far[i];
    }
  }

  private int slotOf(long offset) {
    int mask = table.length - 1;
    int slot = (int) (Hashes.spread(offset) >>> Long.numberOfLeadingZeros(mask));
    while (table[slot] != offset && table[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
