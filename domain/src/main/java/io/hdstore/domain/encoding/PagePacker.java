package io.hdstore.domain.encoding;

/** Writes {@link PackedLongs} a page at a time, choosing each page's width. */
final class PagePacker {
  private static final int SAMPLES = 64;

  /** What a patch costs beyond its bits, so that slow patches stay rare. */
  private static final int PATCH_PENALTY = 14;

  private final int size;
  private final long[] pageBounds;
  private final long[] patches;
  private final ByteSink directory;
  private final ByteSink out;
  private int page;

  PagePacker(int size, long[] pageBounds) {
    this.size = size;
    this.pageBounds = pageBounds;
    patches = new long[Math.min(size, Page.ROWS)];
    int directorySize = 4 + Page.countFor(size) * PackedLongs.ENTRY;
    int unpatchedSize = 0;
    for (int each = 0; each < Page.countFor(size); each++) {
      unpatchedSize +=
          BitPacking.byteSize(
              Page.rowsIn(each, size),
              BitPacking.widthOf(pageBounds[2 * each + 1] - pageBounds[2 * each]));
    }
    directory = new ByteSink(directorySize + 8);
    directory.writeInt(size);
    out = new ByteSink(directorySize + unpatchedSize + BitPacking.PADDING);
    out.advance(directorySize);
  }

  /** Adds the next page, whose values start at {@code from}. */
  void add(long[] values, int from) {
    int count = Page.rowsIn(page, size);
    long min = pageBounds[2 * page];
    long max = pageBounds[2 * page++ + 1];
    int fullWidth = BitPacking.widthOf(max - min);
    int width = fullWidth == 64 ? 64 : cheapestWidth(values, from, count, min, fullWidth);
    int patchCount = width < fullWidth ? findPatches(values, from, count, min, width) : 0;
    int patchWidth = fullWidth - width + PackedLongs.POSITION_BITS;
    directory.writeLong(min);
    directory.writeLong(max);
    directory.writeInt(out.size());
    directory.writeInt(width | patchWidth << 8 | patchCount << 16);
    BitPacking.pack(values, from, count, min, width, out);
    BitPacking.pack(patches, 0, patchCount, 0, patchWidth, out);
  }

  byte[] finish() {
    out.writeLong(0);
    byte[] packed = out.toBytes();
    System.arraycopy(directory.toBytes(), 0, packed, 0, directory.size());
    return packed;
  }

  private int findPatches(long[] values, int from, int count, long min, int width) {
    int found = 0;
    for (int i = 0; i < count; i++) {
      long upper = (values[from + i] - min) >>> width;
      patches[found] = upper << PackedLongs.POSITION_BITS | i;
      found += (int) (-upper >>> 63);
    }
    return found;
  }

  /** Judges from a sample, because counting every value would cost more than packing it. */
  private static int cheapestWidth(long[] values, int from, int count, long min, int fullWidth) {
    if (count < SAMPLES || fullWidth <= 3) {
      return fullWidth;
    }
    byte[] needing = new byte[65];
    for (int i = 0; i < SAMPLES; i++) {
      needing[64 - Long.numberOfLeadingZeros(values[from + i * count / SAMPLES] - min)]++;
    }
    int best = fullWidth;
    int bestCost = SAMPLES * fullWidth;
    int patched = 1;
    for (int width = fullWidth - 1;
        width >= Math.max(0, fullWidth + PackedLongs.POSITION_BITS - 56);
        width--) {
      patched += needing[width + 1];
      int cost =
          SAMPLES * width
              + patched * (fullWidth - width + PackedLongs.POSITION_BITS + PATCH_PENALTY);
      if (cost < bestCost) {
        best = width;
        bestCost = cost;
      }
    }
    return best;
  }
}
