package io.hdstore.domain.column;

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
    long[] items = new long[count];
    for (int i = 0; i < count; i++) {
      items[i] = keys[positions[from + i]];
    }
    Extremes extremes = Extremes.of(items, 0, count);
    int bits = 64 - Long.numberOfLeadingZeros(extremes.max() - extremes.min());
    // Half of a key rides above its position, so that each pass reads in order.
    for (int done = 0; done < bits; done += 32) {
      for (int i = 0; i < count; i++) {
        items[i] =
            (keys[positions[from + i]] - extremes.min()) >>> done << 32 | positions[from + i];
      }
      long[] sorted = sortByUpperHalf(items, Math.min(32, bits - done));
      for (int i = 0; i < count; i++) {
        positions[from + i] = (int) sorted[i];
      }
    }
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

  private static long[] sortByUpperHalf(long[] items, int bits) {
    int passes = Math.ceilDiv(bits, items.length < 2048 ? 7 : 11);
    int digitBits = Math.ceilDiv(bits, passes);
    long[] source = items;
    long[] target = new long[items.length];
    for (int pass = 0; pass < passes; pass++) {
      distribute(source, target, 32 + pass * digitBits, new int[1 << digitBits]);
      long[] sorted = target;
      target = source;
      source = sorted;
    }
    return source;
  }

  private static void distribute(long[] source, long[] target, int shift, int[] starts) {
    int mask = starts.length - 1;
    for (long item : source) {
      starts[(int) (item >>> shift) & mask]++;
    }
    for (int digit = 0, start = 0; digit <= mask; digit++) {
      start += starts[digit];
      starts[digit] = start - starts[digit];
    }
    for (long item : source) {
      target[starts[(int) (item >>> shift) & mask]++] = item;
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
