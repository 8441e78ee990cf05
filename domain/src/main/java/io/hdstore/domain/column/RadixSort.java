package io.hdstore.domain.column;

import java.util.Arrays;

/** Sorts positions by the long that each one points at, and keeps ties in their order. */
public final class RadixSort {
  private static final int SMALL = 48;

  private RadixSort() {}

  public static int[] identity(int size) {
    int[] positions = new int[size];
    for (int i = 0; i < size; i++) {
      positions[i] = i;
    }
    return positions;
  }

  /** Sorts {@code positions[from..to)} so that their keys rise. */
  public static void sort(long[] keys, int[] positions, int from, int to) {
    int count = to - from;
    if (count <= SMALL) {
      insertionSort(keys, positions, from, to);
      return;
    }
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int i = from; i < to; i++) {
      min = Math.min(min, keys[positions[i]]);
      max = Math.max(max, keys[positions[i]]);
    }
    int bits = 64 - Long.numberOfLeadingZeros(max - min);
    int passes = Math.ceilDiv(bits, count < 2048 ? 7 : 11);
    int[] source = Arrays.copyOfRange(positions, from, to);
    int[] target = new int[count];
    for (int pass = 0; pass < passes; pass++) {
      int digitBits = Math.ceilDiv(bits, passes);
      distribute(keys, min, pass * digitBits, digitBits, source, target);
      int[] sorted = target;
      target = source;
      source = sorted;
    }
    System.arraycopy(source, 0, positions, from, count);
  }

  /** Calls the action for each run of two or more sorted positions with equal keys. */
  public static void forEachTie(long[] keys, int[] positions, int from, int to, Tie action) {
    for (int start = from, end; start < to; start = end) {
      end = start + 1;
      while (end < to && keys[positions[end]] == keys[positions[start]]) {
        end++;
      }
      if (end - start > 1) {
        action.resolve(start, end);
      }
    }
  }

  public interface Tie {
    void resolve(int from, int to);
  }

  private static void distribute(
      long[] keys, long min, int shift, int digitBits, int[] source, int[] target) {
    int[] starts = new int[1 << digitBits];
    int mask = starts.length - 1;
    char[] digits = new char[source.length];
    for (int i = 0; i < source.length; i++) {
      int digit = (int) ((keys[source[i]] - min) >>> shift) & mask;
      digits[i] = (char) digit;
      starts[digit]++;
    }
    for (int digit = 0, start = 0; digit <= mask; digit++) {
      start += starts[digit];
      starts[digit] = start - starts[digit];
    }
    for (int i = 0; i < source.length; i++) {
      target[starts[digits[i]]++] = source[i];
    }
  }

  private static void insertionSort(long[] keys, int[] positions, int from, int to) {
    for (int i = from + 1; i < to; i++) {
      int position = positions[i];
      int j = i;
      for (; j > from && keys[positions[j - 1]] > keys[position]; j--) {
        positions[j] = positions[j - 1];
      }
      positions[j] = position;
    }
  }
}
