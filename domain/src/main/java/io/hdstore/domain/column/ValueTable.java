package io.hdstore.domain.column;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Gives each distinct string or wide value a number, from 0 in the order they are first seen. */
public final class ValueTable {
  private byte[] data = new byte[256];
  private int[] offsets = new int[17];

  /** The upper half of a value's hash above its number plus 1, or 0 for an empty slot. */
  private long[] slots = new long[32];

  private int size;

  public int size() {
    return size;
  }

  public long bytes() {
    return data.length + 4L * offsets.length + 8L * slots.length;
  }

  public int numberOf(byte[] source, int start, int end) {
    return numberOf(source, start, end, Hashes.of(source, start, end));
  }

  /** The value's number, or a negative one if it has none: the complement of its free slot. */
  public int find(byte[] source, int start, int end, long hash) {
    int mask = slots.length - 1;
    int slot = (int) (hash >>> 32) & mask;
    for (long entry; (entry = slots[slot]) != 0; slot = (slot + 1) & mask) {
      int number = (int) entry - 1;
      if ((entry ^ hash) >>> 32 == 0
          && Arrays.equals(data, offsets[number], offsets[number + 1], source, start, end)) {
        return number;
      }
    }
    return ~slot;
  }

  public int numberOf(byte[] source, int start, int end, long hash) {
    int found = find(source, start, end, hash);
    if (found >= 0) {
      return found;
    }
    append(source, start, end);
    slots[~found] = hash >>> 32 << 32 | size;
    if (size * 2 > slots.length) {
      growSlots();
    }
    return size - 1;
  }

  /**
   * Reads what a search for each of these hashes will read first. Loads that do not depend on each
   * other miss the cache side by side. The result is never negative, and only keeps them alive.
   */
  public int warm(long[] hashes, int[] places, int from, int to, int[] scratch) {
    int mask = slots.length - 1;
    for (int i = from; i < to; i++) {
      scratch[i] = (int) slots[(int) (hashes[places[i]] >>> 32) & mask];
    }
    for (int i = from; i < to; i++) {
      scratch[i] = offsets[Math.max(0, scratch[i] - 1)];
    }
    int touched = 0;
    for (int i = from; i < to; i++) {
      touched |= data[Math.min(scratch[i], data.length - 1)] & 1;
    }
    return touched;
  }

  /** The values so far, by number. */
  public Column.Bytes values() {
    return new Column.Bytes(size, data, offsets, Arrays.copyOfRange(offsets, 1, size + 1), null);
  }

  /** Adds the bytes with this number to a column. */
  public void copyTo(ColumnBuilder builder, int number) {
    builder.addBytes(data, offsets[number], offsets[number + 1]);
  }

  /** The bytes under which a wide value is entered. */
  public static byte[] bytesOf(long high, long low) {
    return ByteBuffer.allocate(16).putLong(high).putLong(low).array();
  }

  private void append(byte[] source, int start, int end) {
    int needed = Math.addExact(offsets[size], end - start);
    if (needed > data.length) {
      data = Arrays.copyOf(data, Math.max(needed, 2 * data.length));
    }
    if (size + 2 > offsets.length) {
      offsets = Arrays.copyOf(offsets, 2 * offsets.length);
    }
    System.arraycopy(source, start, data, offsets[size], end - start);
    offsets[++size] = needed;
  }

  private void growSlots() {
    long[] old = slots;
    slots = new long[2 * old.length];
    int mask = slots.length - 1;
    for (long entry : old) {
      if (entry != 0) {
        int slot = (int) (entry >>> 32) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = entry;
      }
    }
  }
}
