package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import java.util.Arrays;

/** Groups in the order of their first row, found through an open-addressed index. */
final class HashTable {
  /** The hash's top bits choose a partition, so slots are chosen by those below. */
  private static final int SLOT_SHIFT = 24;

  private static final int SLOTS_PER_GROUP = 4;

  private final Shape shape;
  private final long[][] state;
  private final long[] hashes = new long[Page.ROWS];
  private final int[] groups = new int[Page.ROWS];

  /** A group's number plus 1, or 0 for an empty slot. */
  private int[] slots = {};

  private int size;

  HashTable(Shape shape) {
    this.shape = shape;
    this.state = new long[shape.width()][0];
  }

  int size() {
    return size;
  }

  /** The groups, which stay valid until the table changes. */
  Groups groups() {
    return new Groups(state, size);
  }

  void clear() {
    Arrays.fill(slots, 0);
    resetStates(0, size);
    size = 0;
  }

  void add(long[][] columns, int from, int count) {
    for (int start = from; start < from + count; start += Page.ROWS) {
      int rows = Math.min(Page.ROWS, from + count - start);
      if (size + rows > state[0].length) {
        grow(size + rows);
      }
      shape.hash(columns, start, rows, hashes);
      if (shape.keyWords() == 1) {
        findByWord(columns[0], start, rows);
      } else {
        findByWords(columns, start, rows);
      }
      shape.fold(state, groups, columns, start, rows);
    }
  }

  private void findByWord(long[] input, int from, int count) {
    long[] keys = state[0];
    int[] index = slots;
    int mask = index.length - 1;
    int groupCount = size;
    for (int i = 0; i < count; i++) {
      long key = input[from + i];
      // The key waits in the next free place, so a new group takes the same path as a known one.
      keys[groupCount] = key;
      int slot = (int) (hashes[i] >>> SLOT_SHIFT) & mask;
      int group;
      while (true) {
        int entry = index[slot] - 1;
        group = entry + ((entry >> 31) & (groupCount + 1));
        if (keys[group] == key) {
          groupCount += entry >>> 31;
          break;
        }
        slot = (slot + 1) & mask;
      }
      index[slot] = group + 1;
      groups[i] = group;
    }
    size = groupCount;
  }

  private void findByWords(long[][] columns, int from, int count) {
    int mask = slots.length - 1;
    for (int i = 0; i < count; i++) {
      int slot = (int) (hashes[i] >>> SLOT_SHIFT) & mask;
      while (slots[slot] != 0 && !hasKey(slots[slot] - 1, columns, from + i)) {
        slot = (slot + 1) & mask;
      }
      if (slots[slot] == 0) {
        for (int word = 0; word < shape.keyWords(); word++) {
          state[word][size] = columns[word][from + i];
        }
        slots[slot] = ++size;
      }
      groups[i] = slots[slot] - 1;
    }
  }

  private boolean hasKey(int group, long[][] columns, int row) {
    for (int word = 0; word < shape.keyWords(); word++) {
      if (state[word][group] != columns[word][row]) {
        return false;
      }
    }
    return true;
  }

  private void grow(int needed) {
    int old = state[0].length;
    int capacity = Math.max(64, Integer.highestOneBit(needed - 1) << 1);
    for (int column = 0; column < state.length; column++) {
      state[column] = Arrays.copyOf(state[column], capacity);
    }
    resetStates(old, capacity);
    slots = new int[SLOTS_PER_GROUP * capacity];
    int mask = slots.length - 1;
    for (int start = 0; start < size; start += Page.ROWS) {
      int rows = Math.min(Page.ROWS, size - start);
      shape.hash(state, start, rows, hashes);
      for (int i = 0; i < rows; i++) {
        int slot = (int) (hashes[i] >>> SLOT_SHIFT) & mask;
        while (slots[slot] != 0) {
          slot = (slot + 1) & mask;
        }
        slots[slot] = start + i + 1;
      }
    }
  }

  private void resetStates(int from, int to) {
    for (int i = 0; i < shape.folds().size(); i++) {
      Arrays.fill(state[shape.keyWords() + i], from, to, shape.folds().get(i).identity);
    }
  }
}
