package io.hdstore.domain.encoding;

/**
 * Finds the packed numbers from {@code low} to {@code low + span}, and compares as many at once as
 * fit a word. It may read some words past the last number.
 */
final class PackedSearch {
  static final int MAX_WIDTH = 18;

  /** Below this width, {@link #mark} takes too few numbers at once to pay. */
  static final int MIN_MARKED_WIDTH = 3;

  /** From this width on, a branch for each word is guessed wrong so often that marking wins. */
  static final int FEW_IN_A_WORD = 8;

  private PackedSearch() {}

  /** Writes their positions, and returns how many they are. */
  static int list(byte[] in, int count, int width, long low, long span, int[] positions) {
    int perWord = BitPacking.MAX_PACKED_WIDTH / width;
    long ones = BitPacking.mask(perWord * width) / BitPacking.mask(width);
    long tops = ones << (width - 1);
    long lows = ones * low;
    long spans = ones * span;
    int reciprocal = (1 << 16) / width + 1;
    int found = 0;
    for (int first = 0, bit = 0; first < count; first += perWord, bit += perWord * width) {
      long hits = hits(BitPacking.word(in, bit), tops, lows, spans);
      for (; hits != 0; hits &= hits - 1) {
        positions[found++] = first + ((Long.numberOfTrailingZeros(hits) * reciprocal) >>> 16);
      }
    }
    while (found > 0 && positions[found - 1] >= count) {
      found--;
    }
    return found;
  }

  /** Sets the bit of each, and clears all others. */
  static void mark(byte[] in, int count, int width, long low, long span, long[] marks) {
    boolean all = span == BitPacking.mask(width);
    // Short calls of Arrays.fill would teach the compiler not to vectorize it for whole pages.
    for (int word = 0; word < marks.length; word++) {
      marks[word] = all ? BitPacking.mask(Math.clamp(count - 64L * word, 0, Long.SIZE)) : 0;
    }
    if (all) {
      return;
    }
    // With no more numbers than their width, one product brings their top bits together.
    int perWord = Math.min(width, BitPacking.MAX_PACKED_WIDTH / width);
    long ones = 0;
    long gatherer = 0;
    for (int i = 0; i < perWord; i++) {
      ones |= 1L << (i * width);
      gatherer |= 1L << (Long.SIZE - perWord - (i + 1) * (width - 1));
    }
    long tops = ones << (width - 1);
    long lows = ones * low;
    long spans = ones * span;
    int step = perWord * width;
    for (int first = 0, bit = 0; first < count; first += 8 * perWord, bit += 8 * step) {
      long bits = 0;
      for (int word = 7; word >= 0; word--) {
        long hits = hits(BitPacking.word(in, bit + word * step), tops, lows, spans);
        bits = bits << perWord | (hits * gatherer) >>> -perWord;
      }
      bits &= BitPacking.mask(Math.min(count - first, Long.SIZE));
      marks[first >>> 6] |= bits << first;
      marks[(first >>> 6) + 1] = bits >>> 1 >>> ~first;
    }
  }

  /** The top bit of each number in the range. */
  private static long hits(long word, long tops, long lows, long spans) {
    long distance = ((word | tops) - (lows & ~tops)) ^ ((word ^ ~lows) & tops);
    long lowerBitsFit = (spans | tops) - (distance & ~tops);
    return ((spans & ~distance) | (~(spans ^ distance) & lowerBitsFit)) & tops;
  }
}
