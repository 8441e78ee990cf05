package io.hdstore.domain.encoding;

import java.lang.invoke.VarHandle;

/**
 * Unsigned numbers of one width, laid end to end from the lowest bit. A width is 0 to 56, or 64, so
 * that one 8-byte read holds any number. Arrays need 8 spare bytes after the last number.
 */
final class BitPacking {
  static final int PADDING = 8;

  static final int MAX_PACKED_WIDTH = 56;
  private static final VarHandle LONGS = ByteSink.LONGS;

  private BitPacking() {}

  /** The width that holds every number up to this unsigned one. */
  static int widthOf(long greatest) {
    int bits = 64 - Long.numberOfLeadingZeros(greatest);
    return bits > MAX_PACKED_WIDTH ? 64 : bits;
  }

  static int byteSize(int count, int width) {
    return (count * width + 7) >>> 3;
  }

  static long mask(int width) {
    return width == 64 ? -1 : (1L << width) - 1;
  }

  /** Writes the lowest {@code width} bits of each value less {@code base}. */
  static void pack(long[] values, int from, int count, long base, int width, ByteSink sink) {
    if (width == 0) {
      return;
    }
    byte[] out = sink.reserve(byteSize(count, width) + PADDING);
    int position = sink.size();
    long mask = mask(width);
    int i = from;
    int end = from + count;
    // Eight numbers end on a whole byte, so groups of eight do not depend on each other.
    if (width <= 14) {
      int half = 4 * width;
      for (; i + 8 <= end; i += 8, position += width) {
        long first = packFour(values, i, base, mask, width);
        long second = packFour(values, i + 4, base, mask, width);
        LONGS.set(out, position, first);
        LONGS.set(out, position + (half >>> 3), first >>> (half & ~7) | second << (half & 7));
      }
    }
    long pending = 0;
    int filled = 0;
    if (width <= 28) {
      for (; i + 2 <= end; i += 2) {
        pending |=
            (((values[i] - base) & mask) | ((values[i + 1] - base) & mask) << width) << filled;
        LONGS.set(out, position, pending);
        filled += 2 * width;
        position += filled >>> 3;
        pending >>>= filled & ~7;
        filled &= 7;
      }
    }
    for (; i < end; i++) {
      pending |= ((values[i] - base) & mask) << filled;
      LONGS.set(out, position, pending);
      filled += width;
      position += filled >>> 3;
      pending = width == 64 ? 0 : pending >>> (filled & ~7);
      filled &= 7;
    }
    sink.advance(byteSize(count, width));
  }

  /** Reads {@code count} numbers from the start of {@code in}, and adds {@code base} to each. */
  static void unpack(byte[] in, int count, long base, int width, long[] out, int at) {
    int done;
    if (width == 1) {
      done = unpackBits(in, count, base, out, at);
    } else if (width <= 7) {
      done = unpackByEight(in, count, base, width, out, at);
    } else if (width <= 14) {
      done = unpackByFour(in, count, base, width, out, at);
    } else {
      done = width <= 28 ? unpackByTwo(in, count, base, width, out, at) : 0;
    }
    long mask = mask(width);
    for (int i = done, bit = done * width; i < count; i++, bit += width) {
      out[at + i] = base + (word(in, bit) & mask);
    }
  }

  /** Like {@link #unpack}, for the numbers at some positions. */
  static void gather(
      byte[] in, int[] positions, int count, long base, int width, long[] out, int at) {
    long mask = mask(width);
    for (int i = 0; i < count; i++) {
      out[at + i] = base + (word(in, positions[i] * width) & mask);
    }
  }

  /** The bits from this one on: at least 57, and all 64 from the start of a byte. */
  static long word(byte[] in, int bit) {
    return (long) LONGS.get(in, bit >>> 3) >>> (bit & 7);
  }

  private static long packFour(long[] values, int i, long base, long mask, int width) {
    long first = ((values[i] - base) & mask) | ((values[i + 1] - base) & mask) << width;
    long second = ((values[i + 2] - base) & mask) | ((values[i + 3] - base) & mask) << width;
    return first | second << (2 * width);
  }

  private static void unpackFour(long word, long base, long mask, int width, long[] out, int i) {
    out[i] = base + (word & mask);
    out[i + 1] = base + (word >>> width & mask);
    out[i + 2] = base + (word >>> (2 * width) & mask);
    out[i + 3] = base + (word >>> (3 * width) & mask);
  }

  /** Null marks and booleans are so common that they have a loop with constant shifts. */
  private static int unpackBits(byte[] in, int count, long base, long[] out, int at) {
    int end = count & ~7;
    for (int i = 0; i < end; i += 8) {
      long bits = in[i >>> 3];
      unpackFour(bits, base, 1, 1, out, at + i);
      unpackFour(bits >>> 4, base, 1, 1, out, at + i + 4);
    }
    return end;
  }

  private static int unpackByEight(byte[] in, int count, long base, int width, long[] out, int at) {
    long mask = mask(width);
    int end = count & ~7;
    for (int i = 0, position = 0; i < end; i += 8, position += width) {
      long word = (long) LONGS.get(in, position);
      unpackFour(word, base, mask, width, out, at + i);
      unpackFour(word >>> (4 * width), base, mask, width, out, at + i + 4);
    }
    return end;
  }

  private static int unpackByFour(byte[] in, int count, long base, int width, long[] out, int at) {
    long mask = mask(width);
    int end = count & ~3;
    for (int i = 0, bit = 0; i < end; i += 4, bit += 4 * width) {
      unpackFour(word(in, bit), base, mask, width, out, at + i);
    }
    return end;
  }

  private static int unpackByTwo(byte[] in, int count, long base, int width, long[] out, int at) {
    long mask = mask(width);
    int end = count & ~1;
    for (int i = 0, bit = 0; i < end; i += 2, bit += 2 * width) {
      long word = word(in, bit);
      out[at + i] = base + (word & mask);
      out[at + i + 1] = base + (word >>> width & mask);
    }
    return end;
  }
}
