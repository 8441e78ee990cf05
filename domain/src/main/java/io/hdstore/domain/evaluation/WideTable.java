package io.hdstore.domain.evaluation;

import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Hashes;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.util.Arrays;

/**
 * Numbers 128-bit values from 0, for many threads at once. A value that is known is found with no
 * lock, and usually with one miss of the cache.
 */
final class WideTable {
  private static final VarHandle SLOTS = MethodHandles.arrayElementVarHandle(long[].class);

  /** A slot is the number plus 1, or 0 while it is empty, and then the two halves. */
  private static final int SLOT = 3;

  private volatile long[] slots = new long[16 * SLOT];
  private long[] values = new long[16];
  private int size;

  static long hash(long high, long low) {
    return Hashes.spread(Hashes.spread(high) + low);
  }

  /** The value's number, or -1. The hash's upper bits choose the slot. */
  int find(long high, long low, long hash) {
    long[] table = slots;
    for (int slot = first(table, hash); ; slot = next(table, slot)) {
      long number = (long) SLOTS.getAcquire(table, slot);
      if (number == 0 || (table[slot + 1] == high && table[slot + 2] == low)) {
        return (int) number - 1;
      }
    }
  }

  /** Reads the first word of the slot where the hash starts. */
  long touch(long hash) {
    long[] table = slots;
    return table[first(table, hash)];
  }

  synchronized int add(long high, long low, long hash) {
    int known = find(high, low, hash);
    if (known >= 0) {
      return known;
    }
    if (2 * size == values.length) {
      grow();
    }
    values[2 * size] = high;
    values[2 * size + 1] = low;
    put(slots, size, hash);
    return size++;
  }

  synchronized void copyTo(ColumnBuilder builder, int number) {
    builder.addWide(values[2 * number], values[2 * number + 1]);
  }

  long bytes() {
    return (long) slots.length / SLOT * (SLOT + 1) * Long.BYTES;
  }

  private void grow() {
    values = Arrays.copyOf(values, 2 * values.length);
    long[] larger = new long[2 * slots.length];
    for (int number = 0; number < size; number++) {
      put(larger, number, hash(values[2 * number], values[2 * number + 1]));
    }
    slots = larger;
  }

  private void put(long[] table, int number, long hash) {
    int slot = first(table, hash);
    while (table[slot] != 0) {
      slot = next(table, slot);
    }
    table[slot + 1] = values[2 * number];
    table[slot + 2] = values[2 * number + 1];
    SLOTS.setRelease(table, slot, number + 1L);
  }

  private static int first(long[] table, long hash) {
    return SLOT * (int) Math.unsignedMultiplyHigh(hash, table.length / SLOT);
  }

  private static int next(long[] table, int slot) {
    return slot + SLOT == table.length ? 0 : slot + SLOT;
  }
}
