package io.hdstore.domain.column;

/** Hashes for tables in memory. They are never stored, so they may change. */
public final class Hashes {
  private static final long GOLDEN = 0x9e3779b97f4a7c15L;

  private Hashes() {}

  /** A hash whose top bits depend on all the bits of the value. Use no others. */
  public static long spread(long value) {
    return (value ^ (value >>> 32)) * GOLDEN;
  }

  /** A hash whose bits are all of use. */
  public static long of(byte[] data, int start, int end) {
    long hash = (long) end - start;
    if (end - start < Long.BYTES) {
      for (int i = start; i < end; i++) {
        hash = hash << Byte.SIZE | (data[i] & 0xff);
      }
    } else {
      for (int i = start; i < end - Long.BYTES; i += Long.BYTES) {
        hash = Long.rotateLeft((hash ^ EightBytes.at(data, i)) * GOLDEN, 29);
      }
      // The last word overlaps the one before it, which spares a loop over the odd bytes.
      hash = Long.rotateLeft(hash * GOLDEN, 29) ^ EightBytes.at(data, end - Long.BYTES);
    }
    return spread(spread(hash));
  }
}
