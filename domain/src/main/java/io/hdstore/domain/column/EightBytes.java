package io.hdstore.domain.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Eight bytes of a text in one long, the first of them lowest. */
public final class EightBytes {
  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private EightBytes() {}

  public static long at(byte[] text, int start) {
    return (long) LONGS.get(text, start);
  }

  /** Whether two texts of one length are equal. For short ones it beats {@code Arrays.equals}. */
  static boolean same(byte[] first, int firstStart, byte[] second, int secondStart, int length) {
    long difference = 0;
    if (length < Long.BYTES) {
      for (int i = 0; i < length; i++) {
        difference |= first[firstStart + i] ^ second[secondStart + i];
      }
      return difference == 0;
    }
    int last = length - Long.BYTES;
    for (int i = 0; i < last; i += Long.BYTES) {
      difference |= at(first, firstStart + i) ^ at(second, secondStart + i);
    }
    return difference == 0 && at(first, firstStart + last) == at(second, secondStart + last);
  }

  /** The number whose digits, 0 to 9, are the bytes. It joins them in pairs, and then in fours. */
  public static long decimal(long digits) {
    long pairs = (digits * 10 + (digits >>> 8)) & 0x00ff_00ff_00ff_00ffL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000_ffff_0000_ffffL;
    return (fours * 10_000 + (fours >>> 32)) & 0xffff_ffffL;
  }
}
