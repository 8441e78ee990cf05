package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import java.util.Arrays;

/** Groups in the order of their first row, found through a sparse open-addressed index. */
final class HashTable {

  private static final int SLOTS_PER_GROUP = 4;

  private final Shape shape;
  private final long[] hashes = new long[Page.ROWS];
  private final int[] groupOfRow = new int[Page.ROWS];
  private long[][] state;

  /** A group's number plus 1, or 0 for an empty slot. */
  private int[] slots = {};

  private int size;

  HashTable(Shape shape) {
    this.shape = shape;
    this.state = shape.identities(0);
  }

  int size() {
    return size;
  }

  /** The groups, which stay valid until the table changes. */
  Groups groups() {
    return new Groups(state, size);
  }

  /** The group of each row that was last added, if those were at most a page. */
  int[] groupsOfLastRows() {
    return groupOfRow;
  }

  void clear() {
    Arrays.fill(slots, 0);
    for (int i = 0; i < shape.folds().size(); i++) {
      Arrays.fill(state[shape.keyWords() + i], 0, size, shape.folds().get(i).identity);
    }
    size = 0;
  }

  void add(Groups groups) {
    add(groups.columns(), 0, groups.size());
  }

  void add(long[][] columns, int from, int count) {
    for (int start = from; start < from + count; start += Page.ROWS) {
      int rows = Math.min(Page.ROWS, from + count - start);
      if (size + rows > state[0].length) {
        grow(size + rows);
      }
      shape.hash(columns, start, rows, hashes);
      find(columns, start, rows);
      shape.fold(state, groupOfRow, columns, start, rows);
    }
  }

  private void find(long[][] columns, int from, int count) {
    long[] input = columns[0];
    long[] keys = state[0];
    int[] index = slots;
    int mask = index.length - 1;
    // The hash's top byte chooses a partition, so the bits below it choose the slot.
    int shift = 56 - Integer.bitCount(mask);
    int words = shape.keyWords();
    int groups = size;
    for (int i = 0; i < count; i++) {
      long key = input[from + i];
      int slot = (int) (hashes[i] >>> shift) & mask;
      int group;
      while ((group = index[slot] - 1) >= 0
          && (keys[group] != key || (words > 1 && !hasLaterWords(group, columns, from + i)))) {
        slot = (slot + 1) & mask;
      }
      if (group < 0) {
        group = groups++;
        index[slot] = groups;
        keys[group] = key;
        if (words > 1) {
          setLaterWords(group, columns, from + i);
        }
      }
      groupOfRow[i] = group;
    }
    size = groups;
  }

  private boolean hasLaterWords(int group, long[][] columns, int row) {
    for (int word = 1; word < shape.keyWords(); word++) {
      if (state[word][group] != columns[word][row]) {
        return false;
      }
    }
    return true;
  }

  private void setLaterWords(int group, long[][] columns, int row) {
    for (int word = 1; word < shape.keyWords(); word++) {
      state[word][group] = columns[word][row];
    }
  }

  private void grow(int needed) {
    Groups old = groups();
    int capacity = Math.max(64, Integer.highestOneBit(needed - 1) << 1);
    state = shape.identities(capacity);
    slots = new int[SLOTS_PER_GROUP * capacity];
    size = 0;
    add(old);
  }
}
