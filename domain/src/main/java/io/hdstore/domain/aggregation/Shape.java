package io.hdstore.domain.aggregation;

import io.hdstore.domain.column.Hashes;
import java.util.Arrays;
import java.util.List;

/**
 * The columns of partial results: the words of the packed key, then one state for each fold.
 *
 * @param keyBits the bits of all keys together
 * @param rowCounter the fold that is above 0 in every group, or -1 if there is none
 */
record Shape(int keyWords, int keyBits, List<Fold> folds, int rowCounter) {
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
    int column = keyWords;
    while (column < width()) {
      Fold fold = folds.get(column - keyWords);
      if (fold == Fold.ADD && column + 1 < width() && folds.get(column + 1 - keyWords) == fold) {
        Fold.addTwo(
            state[column],
            state[column + 1],
            groups,
            columns[column],
            columns[column + 1],
            from,
            count);
        column += 2;
      } else {
        fold.apply(state[column], groups, columns[column], from, count);
        column++;
      }
    }
  }
}
