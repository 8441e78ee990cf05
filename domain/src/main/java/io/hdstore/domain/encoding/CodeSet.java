package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Hashes;
import java.util.Arrays;
import java.util.BitSet;
import java.util.stream.IntStream;

/** A set of longs as ordered ranges, with tests that run over a page at a time. */
public final class CodeSet {
  private static final int MAX_MAP_BITS = 22;
  private static final int SHORT_RANGE = 4;

  /** The two inclusive ends of each range. */
  private final long[] ends;

  /** One bit for each stretch of {@code 2^shift} codes, set if the stretch has a member. */
  private final long[] map;

  private final int shift;

  /** If the map cannot decide and the ranges are short: each code's {@link #entryOf}, by hash. */
  private final long[] hashed;

  private CodeSet(long[] ends) {
    this.ends = ends;
    if (size() < 2) {
      map = new long[1];
      shift = 0;
      hashed = new long[0];
      return;
    }
    long span = high(size() - 1) - low(0);
    int mapBits = Math.min(MAX_MAP_BITS, 42 - Integer.numberOfLeadingZeros(size()));
    shift = Math.max(0, 64 - Long.numberOfLeadingZeros(span) - mapBits);
    BitSet stretches = new BitSet();
    for (int range = 0; range < size(); range++) {
      stretches.set(
          (int) ((low(range) - low(0)) >>> shift), (int) ((high(range) - low(0)) >>> shift) + 1);
    }
    // The last word stays empty, and stands for all codes beyond the others.
    map = Arrays.copyOf(stretches.toLongArray(), Math.ceilDiv(stretches.length(), Long.SIZE) + 1);
    long members = IntStream.range(0, size()).mapToLong(it -> high(it) - low(it) + 1).sum();
    boolean hashes =
        shift > 0 && span > 0 && span < Long.MAX_VALUE && members <= (long) SHORT_RANGE * size();
    hashed = new long[hashes ? 4 * Integer.highestOneBit((int) members) : 0];
    for (int range = 0; hashes && range < size(); range++) {
      for (long entry = entryOf(low(range)); entry - entryOf(high(range)) <= 0; entry++) {
        hashed[slotOf(entry)] = entry;
      }
    }
  }

  public static CodeSet between(long low, long high) {
    return new Builder().add(low, high).build();
  }

  /** Collects ranges in rising order. */
  public static final class Builder {
    private long[] ends = new long[2];
    private int count;

    public Builder add(long low, long high) {
      if (low > high) {
        return this;
      }
      if (count > 0 && ends[count - 1] >= low - 1) {
        ends[count - 1] = high;
        return this;
      }
      if (count == ends.length) {
        ends = Arrays.copyOf(ends, 2 * count);
      }
      ends[count++] = low;
      ends[count++] = high;
      return this;
    }

    Builder addAll(CodeSet codes) {
      for (int range = 0; range < codes.size(); range++) {
        add(codes.low(range), codes.high(range));
      }
      return this;
    }

    public CodeSet build() {
      return new CodeSet(Arrays.copyOf(ends, count));
    }
  }

  int size() {
    return ends.length / 2;
  }

  long low(int range) {
    return ends[2 * range];
  }

  long high(int range) {
    return ends[2 * range + 1];
  }

  /** The first range that does not end below the code, or the size if there is none. */
  int firstReaching(long code) {
    int first = 0;
    int last = size();
    while (first < last) {
      int middle = (first + last) >>> 1;
      if (high(middle) < code) {
        first = middle + 1;
      } else {
        last = middle;
      }
    }
    return first;
  }

  /** Writes 1 for each code in the set, and 0 for each other. The arrays may be the same. */
  public void test(long[] codes, long[] out, int count) {
    if (size() != 1) {
      testEach(codes, out, count);
      return;
    }
    // A range that holds more than half of all longs is tested by way of its complement.
    long inverted = (high(0) - low(0)) >>> 63;
    long low = inverted == 0 ? low(0) : high(0) + 1;
    long span = inverted == 0 ? high(0) - low : low(0) - 1 - low;
    for (int i = 0; i < count; i++) {
      out[i] = outside(codes[i] - low, span) ^ inverted ^ 1;
    }
  }

  /** Writes the position of each code in the set, and returns how many they are. */
  public int find(long[] codes, int count, int[] positions) {
    if (ends.length == 0) {
      return 0;
    }
    long low = low(0);
    long high = high(size() - 1);
    int found = 0;
    for (int i = 0; i < count; i++) {
      if (codes[i] >= low && codes[i] <= high && (size() == 1 || member(codes[i]) != 0)) {
        positions[found++] = i;
      }
    }
    return found;
  }

  /** Keeps the position of each code in the set, and overwrites the codes. */
  int keep(long[] codes, int[] positions, int count) {
    test(codes, codes, count);
    return keepBetween(1, 1, codes, positions, count);
  }

  /** Keeps the position of each code in a range of fewer than 2^63 codes, without a branch. */
  public static int keepBetween(long low, long high, long[] codes, int[] positions, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
      positions[kept] = positions[i];
      kept += 1 - (int) outside(codes[i] - low, high - low);
    }
    return kept;
  }

  /** 0 if the distance is from 0 to the span, and otherwise 1. */
  static long outside(long distance, long span) {
    return ((span - distance) | distance) >>> 63;
  }

  /** The map's marks are gathered first, as a branch on each would often be guessed wrong. */
  private void testEach(long[] codes, long[] out, int count) {
    if (ends.length == 0) {
      Arrays.fill(out, 0, count, 0);
    } else if (shift == 0) {
      for (int i = 0; i < count; i++) {
        out[i] = marked(codes[i]);
      }
    } else {
      for (int from = 0; from < count; from += Long.SIZE) {
        testUpTo64(codes, out, from, Math.min(count, from + Long.SIZE));
      }
    }
  }

  private void testUpTo64(long[] codes, long[] out, int from, int to) {
    long marks = 0;
    for (int i = from; i < to; i++) {
      marks |= marked(codes[i]) << i;
    }
    long members = 0;
    for (; marks != 0; marks &= marks - 1) {
      int bit = Long.numberOfTrailingZeros(marks);
      members |= search(codes[from + bit]) << bit;
    }
    for (int i = from; i < to; i++) {
      out[i] = members >>> i & 1;
    }
  }

  private long member(long code) {
    long marked = marked(code);
    return shift == 0 || marked == 0 ? marked : search(code);
  }

  private long marked(long code) {
    long stretch = (code - ends[0]) >>> shift;
    return map[(int) Math.min(stretch >>> 6, map.length - 1L)] >>> stretch & 1;
  }

  private long search(long code) {
    if (hashed.length > 0) {
      return Long.signum(hashed[slotOf(entryOf(code))]);
    }
    int range = firstReaching(code);
    return range < size() && low(range) <= code ? 1 : 0;
  }

  /** It is above 0 for every code in the set, so 0 marks an empty slot. */
  private long entryOf(long code) {
    return code - ends[0] + 1;
  }

  /** The slot that holds the entry, or else an empty one. */
  private int slotOf(long entry) {
    int mask = hashed.length - 1;
    int slot = (int) (Hashes.spread(entry) >>> Long.numberOfLeadingZeros(mask));
    while (hashed[slot] != entry && hashed[slot] != 0) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
