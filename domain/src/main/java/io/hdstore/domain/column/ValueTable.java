package io.hdstore.domain.column;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** Gives each distinct string or wide value a number, from 0 in the order they are first seen. */
public final class ValueTable {
  private byte[] data;
  private int[] offsets;

  /** The upper half of a value's hash above its number plus 1, or 0 for an empty slot. */
  private long[] slots;

  private int size;

  public ValueTable() {
    this(new byte[256], new int[17], new long[32], 0);
  }

  private ValueTable(byte[] data, int[] offsets, long[] slots, int size) {
    this.data = data;
    this.offsets = offsets;
    this.slots = slots;
    this.size = size;
  }

  /**
   * The values so far, for other threads to read while this table grows. It shares the arrays, in
   * which later values only fill places that it ignores.
   */
  public ValueTable snapshot() {
    return new ValueTable(data, offsets, slots, size);
  }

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
      if ((entry ^ hash) >>> 32 == 0 && holds((int) entry - 1, source, start, end)) {
        return (int) entry - 1;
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

  /** The number in the hash's first slot if it may be the value's, and otherwise -1. */
  public int guess(long hash) {
    long entry = slots[(int) (hash >>> 32) & (slots.length - 1)];
    int sameHash = (int) ((((entry ^ hash) >>> 32) - 1) >> 63);
    return ((int) entry & sameHash) - 1;
  }

  /** Brings a guess's bytes into the cache. The result is never negative, and keeps the read. */
  public int touch(int guess) {
    return data[Math.min(offsets[Math.min(Math.max(guess, 0), size)], data.length - 1)] & 1;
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

  private boolean holds(int number, byte[] source, int start, int end) {
    return number < size
        && offsets[number + 1] - offsets[number] == end - start
        && EightBytes.same(data, offsets[number], source, start, end - start);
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
