package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Extremes;
import java.util.Arrays;

/** Writes {@link PackedLongs} a page at a time, choosing each page's width. */
public final class PagePacker {
  private static final int SAMPLES = 64;

  /** What a patch costs beyond its bits, so that slow patches stay rare. */
  private static final int PATCH_PENALTY = 14;

  private final int size;
  private final long[] pageBounds;
  private final long[] patches;
  private final ByteSink directory;
  private final ByteSink out;
  private int page;

  private PagePacker(int size, long[] pageBounds) {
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

  public static byte[] pack(long[] values, int size) {
    return pack(values, size, pageBounds(values, size));
  }

  /** The minimum and the maximum of each page in turn. */
  static long[] pageBounds(long[] values, int size) {
    long[] bounds = new long[2 * Page.countFor(size)];
    for (int page = 0; page < bounds.length / 2; page++) {
      Extremes extremes =
          Extremes.of(values, page * Page.ROWS, page * Page.ROWS + Page.rowsIn(page, size));
      bounds[2 * page] = extremes.min();
      bounds[2 * page + 1] = extremes.max();
    }
    return bounds;
  }

  static byte[] pack(long[] values, int size, long[] pageBounds) {
    PagePacker packer = new PagePacker(size, pageBounds);
    for (int from = 0; from < size; from += Page.ROWS) {
      packer.add(values, from);
    }
    return packer.finish();
  }

  static byte[] pack(char[] values, long[] pageBounds) {
    PagePacker packer = new PagePacker(values.length, pageBounds);
    long[] page = new long[Math.min(Page.ROWS, values.length)];
    for (int from = 0; from < values.length; from += Page.ROWS) {
      packer.add(widen(values, from, page), 0);
    }
    return packer.finish();
  }

  /** With 1 for true. */
  static byte[] pack(boolean[] marks, int size) {
    long[] pageBounds = new long[2 * Page.countFor(size)];
    for (int page = 0; page < pageBounds.length / 2; page++) {
      int from = page * Page.ROWS;
      int last = from + Page.rowsIn(page, size) - 1;
      boolean alike = Arrays.equals(marks, from, last, marks, from + 1, last + 1);
      pageBounds[2 * page] = alike && marks[from] ? 1 : 0;
      pageBounds[2 * page + 1] = alike && !marks[from] ? 0 : 1;
    }
    PagePacker packer = new PagePacker(size, pageBounds);
    long[] page = new long[Math.min(Page.ROWS, size)];
    for (int from = 0; from < size; from += Page.ROWS) {
      packer.add(widen(marks, from, Math.min(page.length, size - from), page), 0);
    }
    return packer.finish();
  }

  private static long[] widen(boolean[] marks, int from, int count, long[] page) {
    for (int i = 0; i < count; i++) {
      page[i] = marks[from + i] ? 1 : 0;
    }
    return page;
  }

  private static long[] widen(char[] values, int from, long[] page) {
    for (int i = 0, count = Math.min(page.length, values.length - from); i < count; i++) {
      page[i] = values[from + i];
    }
    return page;
  }

  /** Adds the next page, whose values start at {@code from}. */
  private void add(long[] values, int from) {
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

  private byte[] finish() {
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
