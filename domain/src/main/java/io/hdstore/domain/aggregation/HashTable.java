package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import java.util.Arrays;

/**
 * Groups in an open-addressed table, where a group's slot is also the place of its states. Finding
 * a slot takes the same path for a new key as for a known one, so the processor never has to guess.
 */
final class HashTable {
  /** The hash's top bits choose a partition, so slots are chosen by those below. */
  private static final int SLOT_SHIFT = 24;

  private final Shape shape;
  private final long[] hashes = new long[Page.ROWS];
  private final int[] slotOfRow = new int[Page.ROWS];

  /**
   * A key of one word, or the hash of a longer key; 0 in an empty slot. The word 0 itself has the
   * one extra slot at the end.
   */
  private long[] tags = {0};

  /** The columns by slot. A key of one word is kept only as its tag. */
  private long[][] state;

  private int[] usedSlots = {};
  private int size;
  private boolean hasZero;

  HashTable(Shape shape) {
    this.shape = shape;
    this.state = new long[shape.width()][1];
  }

  int size() {
    return size;
  }

  /** Takes the groups out, which leaves the table empty. */
  Groups drain() {
    Groups groups = new Groups(state, tags.length).take(usedSlots, size);
    Arrays.fill(tags, 0);
    for (int i = 0; i < shape.folds().size(); i++) {
      Arrays.fill(state[shape.keyWords() + i], shape.folds().get(i).identity);
    }
    size = 0;
    hasZero = false;
    return groups;
  }

  void add(Groups groups) {
    add(groups.columns(), 0, groups.size());
  }

  void add(long[][] columns, int from, int count) {
    for (int start = from; start < from + count; start += Page.ROWS) {
      int rows = Math.min(Page.ROWS, from + count - start);
      if (size + rows >= usedSlots.length) {
        grow(size + rows);
      }
      shape.hash(columns, start, rows, hashes);
      if (shape.keyWords() == 1) {
        findByWord(columns[0], start, rows);
      } else {
        findByWords(columns, start, rows);
      }
      shape.fold(state, slotOfRow, columns, start, rows);
    }
  }

  private void findByWord(long[] keys, int from, int count) {
    long[] table = tags;
    int[] used = usedSlots;
    int mask = table.length - 2;
    int groups = size;
    for (int i = 0; i < count; i++) {
      long key = keys[from + i];
      int slot = (int) (hashes[i] >>> SLOT_SHIFT) & mask;
      long found = table[slot];
      if (key == 0) {
        slot = mask + 1;
        found = hasZero ? 1 : 0;
        hasZero = true;
      } else {
        while ((nonZero(found) & nonZero(found ^ key)) < 0) {
          slot = (slot + 1) & mask;
          found = table[slot];
        }
      }
      table[slot] = key;
      used[groups] = slot;
      groups += 1 + (int) (nonZero(found) >> 63);
      slotOfRow[i] = slot;
    }
    size = groups;
  }

  /** Negative unless the value is 0. */
  private static long nonZero(long value) {
    return value | -value;
  }

  private void findByWords(long[][] columns, int from, int count) {
    int mask = tags.length - 2;
    for (int i = 0; i < count; i++) {
      long tag = hashes[i] | 1;
      int slot = (int) (tag >>> SLOT_SHIFT) & mask;
      while (tags[slot] != 0 && (tags[slot] != tag || !hasKey(slot, columns, from + i))) {
        slot = (slot + 1) & mask;
      }
      if (tags[slot] == 0) {
        tags[slot] = tag;
        usedSlots[size++] = slot;
        for (int word = 0; word < shape.keyWords(); word++) {
          state[word][slot] = columns[word][from + i];
        }
      }
      slotOfRow[i] = slot;
    }
  }

  private boolean hasKey(int slot, long[][] columns, int row) {
    for (int word = 0; word < shape.keyWords(); word++) {
      if (state[word][slot] != columns[word][row]) {
        return false;
      }
    }
    return true;
  }

  /** The table is never more than half full. */
  private void grow(int needed) {
    Groups groups = drain();
    usedSlots = new int[Math.max(32, Integer.highestOneBit(needed) << 1)];
    tags = new long[2 * usedSlots.length + 1];
    state = shape.identities(tags.length);
    if (shape.keyWords() == 1) {
      state[0] = tags;
    }
    add(groups);
  }
}
