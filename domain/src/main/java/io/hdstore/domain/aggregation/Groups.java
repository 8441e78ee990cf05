package io.hdstore.domain.aggregation;

/** Partial or final results for some groups, in the columns of a {@link Shape}. */
public record Groups(long[][] columns, int size) {
  Groups take(int[] positions) {
    int count = positions.length;
    long[][] taken = new long[columns.length][count];
    for (int column = 0; column < columns.length; column++) {
      long[] from = columns[column];
      long[] to = taken[column];
      for (int i = 0; i < count; i++) {
        to[i] = from[positions[i]];
      }
    }
    return new Groups(taken, count);
  }
}
