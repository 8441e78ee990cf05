package io.hdstore.domain.encoding;

import java.util.Arrays;

/** One page of {@link PackedLongs}, while its data lies in a thread's scratch space. */
record PackedPage(Page scratch, int rows, long min, int width, int patchWidth, int patches) {
  static int positionOf(long patch) {
    return (int) patch & (Page.ROWS - 1);
  }

  /** What a patch adds to its row's number. */
  static long upperBitsOf(long patch, int width) {
    return patch >>> PackedLongs.POSITION_BITS << width;
  }

  void unpack(long[] out, int at) {
    if (width == 0) {
      Arrays.fill(out, at, at + rows, min);
    } else {
      BitPacking.unpack(scratch.bytes, rows, min, width, out, at);
    }
    addPatches(out, at);
  }

  /** Reads the values at some positions, which may go to the scratch space's own codes. */
  void read(int[] positions, int count, long[] out, int at) {
    if (count * (patches == 0 ? 2 : 3) < rows) {
      gather(positions, count, out, at);
      return;
    }
    long[] all = scratch.codes;
    unpack(all, 0);
    for (int i = 0; i < count; i++) {
      out[at + i] = all[positions[i]];
    }
  }

  private void gather(int[] positions, int count, long[] out, int at) {
    BitPacking.gather(scratch.bytes, positions, count, min, width, out, at);
    if (patches > 0) {
      // Matching patches to positions would take a branch for each, so all go to their rows.
      long[] upper = scratch.upperBits;
      for (int i = 0; i < count; i++) {
        upper[positions[i]] = 0;
      }
      addPatches(upper, 0);
      for (int i = 0; i < count; i++) {
        out[at + i] += upper[positions[i]];
      }
    }
  }

  /**
   * Writes the positions of the values in a range that lies within the page's bounds, and returns
   * how many they are.
   */
  int select(long low, long high, int[] positions) {
    long from = low - min;
    long span = Math.min(high - min, BitPacking.mask(width)) - from;
    if (patches == 0 && width < PackedSearch.FEW_IN_A_WORD) {
      return PackedSearch.list(scratch.bytes, rows, width, from, span, positions);
    }
    long[] marks = scratch.marks;
    PackedSearch.mark(scratch.bytes, rows, width, from, span, marks);
    for (int i = 0, bit = firstPatchBit(); i < patches; i++, bit += patchWidth) {
      long patch = BitPacking.word(scratch.bytes, bit) & BitPacking.mask(patchWidth);
      int row = positionOf(patch);
      long lower = BitPacking.word(scratch.bytes, row * width) & BitPacking.mask(width);
      long outside = CodeSet.outside(lower + upperBitsOf(patch, width) - from, high - low);
      marks[row >>> 6] = (marks[row >>> 6] | 1L << row) ^ outside << row;
    }
    return Page.positionsOf(marks, positions);
  }

  private void addPatches(long[] out, int at) {
    byte[] data = scratch.bytes;
    int first = firstPatchBit();
    int step = patchWidth;
    int shift = width;
    long mask = BitPacking.mask(step);
    for (int i = 0, count = patches; i < count; i++) {
      long patch = BitPacking.word(data, first + i * step) & mask;
      out[at + positionOf(patch)] += upperBitsOf(patch, shift);
    }
  }

  private int firstPatchBit() {
    return Byte.SIZE * BitPacking.byteSize(rows, width);
  }
}
