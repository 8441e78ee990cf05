package io.hdstore.domain.aggregation;

import io.hdstore.domain.column.Extremes;
import java.util.Arrays;

/**
 * How two partial results of a measure combine. A row is a partial result too, so the same loops
 * serve rows, summaries and the merging of threads.
 */
enum Fold {
  ADD(0) {
    @Override
    long reduce(long[] input, int count) {
      long sum = 0;
      for (int i = 0; i < count; i++) {
        sum += input[i];
      }
      return sum;
    }

    @Override
    void apply(long[] state, int[] groups, long[] input, int from, int count) {
      for (int i = 0; i < count; i++) {
        state[groups[i]] += input[from + i];
      }
    }
  },
  ADD_REAL(0) {
    @Override
    long reduce(long[] input, int count) {
      double sum = 0;
      for (int i = 0; i < count; i++) {
        sum += Double.longBitsToDouble(input[i]);
      }
      return Double.doubleToRawLongBits(sum);
    }

    @Override
    void apply(long[] state, int[] groups, long[] input, int from, int count) {
      for (int i = 0; i < count; i++) {
        double sum =
            Double.longBitsToDouble(state[groups[i]]) + Double.longBitsToDouble(input[from + i]);
        state[groups[i]] = Double.doubleToRawLongBits(sum);
      }
    }
  },
  MIN(Long.MAX_VALUE) {
    @Override
    long reduce(long[] input, int count) {
      return Extremes.of(input, 0, count).min();
    }

    @Override
    void apply(long[] state, int[] groups, long[] input, int from, int count) {
      for (int i = 0; i < count; i++) {
        state[groups[i]] = Math.min(state[groups[i]], input[from + i]);
      }
    }
  },
  MAX(Long.MIN_VALUE) {
    @Override
    long reduce(long[] input, int count) {
      return Extremes.of(input, 0, count).max();
    }

    @Override
    void apply(long[] state, int[] groups, long[] input, int from, int count) {
      for (int i = 0; i < count; i++) {
        state[groups[i]] = Math.max(state[groups[i]], input[from + i]);
      }
    }
  };

  /** The state of a group with no rows, and what a null counts as. */
  final long identity;

  Fold(long identity) {
    this.identity = identity;
  }

  /** Folds {@code input[from + i]} into {@code state[groups[i]]}. */
  abstract void apply(long[] state, int[] groups, long[] input, int from, int count);

  /** Folds one or more inputs of the same group into one. */
  abstract long reduce(long[] input, int count);

  /** A row often waits for the one before it to update the same group; two sums share the wait. */
  static void addTwo(
      long[] first,
      long[] second,
      int[] groups,
      long[] firstInput,
      long[] secondInput,
      int from,
      int count) {
    for (int i = 0; i < count; i++) {
      int group = groups[i];
      long firstSum = first[group] + firstInput[from + i];
      long secondSum = second[group] + secondInput[from + i];
      first[group] = firstSum;
      second[group] = secondSum;
    }
  }

  long[] newState(int size) {
    long[] state = new long[size];
    if (identity != 0) {
      Arrays.fill(state, identity);
    }
    return state;
  }
}
