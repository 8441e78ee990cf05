package io.hdstore.domain.aggregation;

import io.hdstore.domain.column.Hashes;
import java.util.Arrays;
import java.util.List;

/**
 * The columns of partial results: the words of the packed key, then one state for each fold.
 *
 * @param keyBits the bits of all keys together
 */
record Shape(int keyWords, int keyBits, List<Fold> folds) {
  int width() {
    return keyWords + folds.size();
  }

  /** Columns for groups that have no rows yet. */
  long[][] identities(int size) {
    long[][] columns = new long[width()][];
    Arrays.setAll(
        columns,
        column -> column < keyWords ? new long[size] : folds.get(column - keyWords).newState(size));
    return columns;
  }

  /** Hashes the keys of {@code count} rows. */
  void hash(long[][] columns, int from, int count, long[] hashes) {
    long[] first = columns[0];
    for (int i = 0; i < count; i++) {
      hashes[i] = Hashes.spread(first[from + i]);
    }
    for (int word = 1; word < keyWords; word++) {
      long[] next = columns[word];
      for (int i = 0; i < count; i++) {
        hashes[i] = Hashes.spread(Long.rotateLeft(hashes[i], 23) ^ next[from + i]);
      }
    }
  }

  /** Folds the states of {@code count} rows into their groups. */
  void fold(long[][] state, int[] groups, long[][] columns, int from, int count) {
    for (int i = 0; i < folds.size(); i++) {
      folds.get(i).apply(state[keyWords + i], groups, columns[keyWords + i], from, count);
    }
  }
}
