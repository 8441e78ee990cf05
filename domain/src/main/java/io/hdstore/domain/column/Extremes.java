package io.hdstore.domain.column;

/** The least and the greatest of some longs. */
public record Extremes(long min, long max) {
  /** There must be at least one value. */
  public static Extremes of(long[] values, int from, int to) {
    long min = values[from];
    long max = min;
    for (int i = from; i < to; i++) {
      // New extremes are rare, so branches beat a chain of conditional moves.
      if (values[i] < min) {
        min = values[i];
      }
      if (values[i] > max) {
        max = values[i];
      }
    }
    return new Extremes(min, max);
  }
}
