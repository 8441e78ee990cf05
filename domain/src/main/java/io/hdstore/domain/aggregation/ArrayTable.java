package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import java.util.Arrays;
import java.util.List;

/** Groups whose key is so small that it is their position in an array. */
final class ArrayTable {
  static final int MAX_KEY_BITS = 17;

  private final Shape shape;
  private final long[][] state;
  private final boolean[] seen;
  private final int[] slots = new int[Page.ROWS];

  /**
   * With few groups, neighbouring rows would each wait for the last one's store. So a group then
   * has several slots, which rows take in turn.
   */
  private final int laneBits;

  private final int[] lanes = new int[Page.ROWS];

  ArrayTable(Shape shape) {
    this.shape = shape;
    laneBits = Math.clamp(10 - shape.keyBits(), 0, 3);
    Arrays.setAll(lanes, row -> row & ((1 << laneBits) - 1));
    seen = new boolean[1 << (shape.keyBits() + laneBits)];
    state = shape.identities(seen.length);
  }

  void add(long[][] columns, int from, int count) {
    long[] keys = columns[0];
    for (int i = 0; i < count; i++) {
      slots[i] = (int) keys[from + i] << laneBits | lanes[i];
    }
    if (shape.rowCounter() < 0) {
      for (int i = 0; i < count; i++) {
        seen[slots[i]] = true;
      }
    }
    shape.fold(state, slots, columns, from, count);
  }

  private boolean isUsed(int slot) {
    return shape.rowCounter() < 0 ? seen[slot] : state[1 + shape.rowCounter()][slot] != 0;
  }

  /** The groups of all the tables together. */
  static Groups merge(List<ArrayTable> tables) {
    ArrayTable first = tables.getFirst();
    int laneBits = first.laneBits;
    boolean[] used = new boolean[first.seen.length >>> laneBits];
    for (ArrayTable table : tables) {
      for (int slot = 0; slot < table.seen.length; slot++) {
        used[slot >>> laneBits] |= table.isUsed(slot);
      }
    }
    long[] keys = new long[used.length];
    int[] groupOfSlot = new int[first.seen.length];
    int size = 0;
    for (int slot = 0; slot < groupOfSlot.length; slot++) {
      // A slot that was never used holds only identities, so it may be folded into any group.
      int key = slot >>> laneBits;
      if (used[key] && slot == key << laneBits) {
        keys[size++] = key;
      }
      groupOfSlot[slot] = Math.max(0, size - 1);
    }
    long[][] merged = first.shape.identities(Math.max(1, size));
    merged[0] = keys;
    for (ArrayTable table : tables) {
      first.shape.fold(merged, groupOfSlot, table.state, 0, groupOfSlot.length);
    }
    return new Groups(merged, size);
  }
}
