package io.hdstore.domain.column;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Hashes for tables in memory. They are never stored, so they may change. */
public final class Hashes {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private static final VarHandle LONGS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  private Hashes() {}

  /** A hash whose top bits depend on all the bits of the value. Use no others. */
  public static long spread(long value) {
    return (value ^ (value >>> 32)) * GOLDEN;
  }

  /** A hash whose bits are all of use. */
  public static long of(byte[] data, int start, int end) {
    long hash = (long) end - start;
    int i = start;
    for (; i + 8 <= end; i += 8) {
      hash = Long.rotateLeft((hash ^ (long) LONGS.get(data, i)) * GOLDEN, 29);
    }
    for (; i < end; i++) {
      hash = Long.rotateLeft(hash, 8) ^ data[i];
    }
    return spread(spread(hash));
  }
}
