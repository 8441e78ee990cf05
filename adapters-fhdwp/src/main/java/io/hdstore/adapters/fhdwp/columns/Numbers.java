package io.hdstore.adapters.fhdwp.columns;

import io.hdstore.adapters.fhdwp.frame.PayloadReader;
import io.hdstore.adapters.fhdwp.frame.PayloadWriter;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/**
 * Longs as a base and their distances from it, each in the same 0, 1, 2, 4 or 8 bytes. Whole bytes
 * pack several times faster than bits, and fewer of them cost less to encrypt.
 */
final class Numbers {
  private static final VarHandle SHORTS = view(short[].class);
  private static final VarHandle INTS = view(int[].class);
  private static final VarHandle LONGS = view(long[].class);

  private Numbers() {}

  static void write(long[] values, int from, int count, PayloadWriter out) {
    long differing = differingBits(values, from, count);
    int needed = Math.ceilDiv(Long.SIZE - Long.numberOfLeadingZeros(differing), 8);
    int width = needed <= 2 ? needed : needed <= 4 ? 4 : 8;
    // The base is the high bytes that all share, so a distance is just a value's low bytes.
    long base = width == 8 ? 0 : values[from] >>> (8 * width) << (8 * width);
    int start = out.putByte(width).putLong(base).claim(width * count);
    byte[] bytes = out.array();
    switch (width) {
      case 1 -> {
        for (int i = 0; i < count; i++) {
          bytes[start + i] = (byte) values[from + i];
        }
      }
      case 2 -> {
        for (int i = 0; i < count; i++) {
          SHORTS.set(bytes, start + 2 * i, (short) values[from + i]);
        }
      }
      case 4 -> {
        for (int i = 0; i < count; i++) {
          INTS.set(bytes, start + 4 * i, (int) values[from + i]);
        }
      }
      case 8 -> {
        for (int i = 0; i < count; i++) {
          LONGS.set(bytes, start + 8 * i, values[from + i]);
        }
      }
      default -> {}
    }
  }

  static long[] read(int count, PayloadReader in) {
    int width = in.getByte();
    if (width > 8 || Integer.bitCount(width) > 1) {
      throw in.malformed("has numbers of " + width + " bytes");
    }
    long base = in.getLong();
    int start = in.claim((long) width * count);
    byte[] bytes = in.array();
    long[] values = new long[count];
    switch (width) {
      case 1 -> {
        for (int i = 0; i < count; i++) {
          values[i] = base + (bytes[start + i] & 0xffL);
        }
      }
      case 2 -> {
        for (int i = 0; i < count; i++) {
          values[i] = base + ((short) SHORTS.get(bytes, start + 2 * i) & 0xffffL);
        }
      }
      case 4 -> {
        for (int i = 0; i < count; i++) {
          values[i] = base + ((int) INTS.get(bytes, start + 4 * i) & 0xffff_ffffL);
        }
      }
      case 8 -> {
        for (int i = 0; i < count; i++) {
          values[i] = base + (long) LONGS.get(bytes, start + 8 * i);
        }
      }
      default -> Arrays.fill(values, base);
    }
    return values;
  }

  private static long differingBits(long[] values, int from, int count) {
    long first = values[from];
    long bits = 0;
    for (int i = from; i < from + count; i++) {
      bits |= values[i] ^ first;
    }
    return bits;
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }
}
