package io.hdstore.domain.encoding;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/**
 * Longs in pages of 1,024, each page as offsets from its own minimum. The few offsets that need
 * more bits than the rest keep their upper bits in a list of patches.
 *
 * <pre>
 * count:4  directory entry for each page  data of each page  padding:8
 * entry:   min:8  max:8  data offset:4  width:1  patch width:1  patch count:2
 * data:    offsets' lower bits, packed  patches, packed: upper bits &lt;&lt; 10 | position
 * </pre>
 */
public final class PackedLongs {
  static final int ENTRY = 24;
  private static final int MAX = 8;
  private static final int OFFSET = 16;
  private static final int SHAPE = 20;
  static final int POSITION_BITS = 10;

  /** Below one row in this many, reading numbers where they lie beats copying the page. */
  private static final int SPARSE = 24;

  private final MemorySegment bytes;
  private final int size;

  public PackedLongs(MemorySegment bytes) {
    this.bytes = bytes;
    long pages = (bytes.byteSize() - entry(0)) / ENTRY;
    this.size =
        ByteSource.checkStored(
            bytes.get(ByteSource.INT, 0), pages * Page.ROWS, "a count of numbers");
  }

  public int size() {
    return size;
  }

  public long min(int page) {
    return bytes.get(ByteSource.LONG, entry(page));
  }

  public long max(int page) {
    return bytes.get(ByteSource.LONG, entry(page) + MAX);
  }

  long get(int index) {
    long[] value = new long[1];
    readSingly(index / Page.ROWS, new int[] {index % Page.ROWS}, 1, value, 0);
    return value[0];
  }

  public long[] toArray(Page scratch) {
    long[] values = new long[size];
    for (int page = 0; page < Page.countFor(size); page++) {
      readPage(page, values, page * Page.ROWS, scratch);
    }
    return values;
  }

  void readPage(int page, long[] out, int at, Page scratch) {
    copy(page, scratch).unpack(out, at);
  }

  /**
   * Reads the page's values at {@code count} rising positions. When that is every row, the
   * positions are not looked at.
   */
  public void read(int page, int[] positions, int count, long[] out, int at, Page scratch) {
    int rows = Page.rowsIn(page, size);
    if (count == rows) {
      readPage(page, out, at, scratch);
    } else if (count * SPARSE < rows) {
      readSingly(page, positions, count, out, at);
    } else {
      copy(page, scratch).read(positions, count, out, at);
    }
  }

  /**
   * Keeps the positions whose value is in the set, and returns how many they are. When {@code
   * count} is every row, the positions need not be filled in, going in or coming out.
   */
  public int select(int page, CodeSet set, int[] positions, int count, Page scratch) {
    long min = min(page);
    long max = max(page);
    int range = set.firstReaching(min);
    if (range == set.size() || set.low(range) > max) {
      return 0;
    }
    if (set.low(range) <= min && set.high(range) >= max) {
      return count;
    }
    boolean oneRange = range + 1 == set.size() || set.low(range + 1) > max;
    long low = Math.max(min, set.low(range));
    long high = Math.min(max, set.high(range));
    int shape = shape(page);
    int width = shape & 0xff;
    boolean everyRow = count == Page.rowsIn(page, size);
    boolean patched = shape >>> 16 > 0;
    int offered = count;
    if (everyRow && patched && (low - min) >>> width != 0) {
      offered = selectPatched(page, positions);
    } else if (everyRow
        && oneRange
        && width <= PackedSearch.MAX_WIDTH
        && (!patched || width >= PackedSearch.MIN_MARKED_WIDTH)) {
      return copy(page, scratch).select(low, high, positions);
    } else if (everyRow) {
      Page.selectAll(positions, count);
    }
    long[] codes = scratch.codes;
    read(page, positions, offered, codes, 0, scratch);
    return oneRange && high - low >= 0
        ? CodeSet.keepBetween(low, high, codes, positions, offered)
        : set.keep(codes, positions, offered);
  }

  /** The count and the directory. */
  MemorySegment directory() {
    return bytes.asSlice(0, entry(Page.countFor(size)));
  }

  /** The page's offsets and patches. */
  MemorySegment data(int page) {
    long end =
        page + 1 == Page.countFor(size) ? bytes.byteSize() - BitPacking.PADDING : offset(page + 1);
    return bytes.asSlice(offset(page), end - offset(page));
  }

  /** Only these pages, packed. It reads the directory alone, and is given each page's data. */
  byte[] excerpt(BitSet pages, IntFunction<MemorySegment> data) {
    List<MemorySegment> kept = new ArrayList<>();
    ByteSink sink = new ByteSink(4096);
    sink.writeInt(pages.stream().map(page -> Page.rowsIn(page, size)).sum());
    long offset = entry(pages.cardinality());
    for (int page : pages.stream().toArray()) {
      sink.writeLong(min(page));
      sink.writeLong(max(page));
      sink.writeInt((int) offset);
      sink.writeInt(shape(page));
      kept.add(data.apply(page));
      offset += kept.getLast().byteSize();
    }
    kept.forEach(page -> ChunkMap.append(sink, page));
    sink.writeLong(0);
    return sink.toBytes();
  }

  /** Only the rows with a patch can hold a value that is too wide for the page. */
  private int selectPatched(int page, int[] positions) {
    int shape = shape(page);
    long patches = offset(page) + BitPacking.byteSize(Page.rowsIn(page, size), shape & 0xff);
    for (int i = 0; i < shape >>> 16; i++) {
      positions[i] = PackedPage.positionOf(number(patches, i, shape >>> 8 & 0xff));
    }
    return shape >>> 16;
  }

  private void readSingly(int page, int[] positions, int count, long[] out, int at) {
    int shape = shape(page);
    int width = shape & 0xff;
    long min = min(page);
    long data = offset(page);
    for (int i = 0; i < count; i++) {
      out[at + i] = min + number(data, positions[i], width);
    }
    long patches = data + BitPacking.byteSize(Page.rowsIn(page, size), width);
    for (int i = 0, next = 0; i < shape >>> 16 && next < count; i++) {
      long patch = number(patches, i, shape >>> 8 & 0xff);
      int position = PackedPage.positionOf(patch);
      while (next < count && positions[next] < position) {
        next++;
      }
      if (next < count && positions[next] == position) {
        out[at + next] += PackedPage.upperBitsOf(patch, width);
      }
    }
  }

  private long number(long start, int index, int width) {
    int bit = index * width;
    return bytes.get(ByteSource.LONG, start + (bit >>> 3)) >>> (bit & 7) & BitPacking.mask(width);
  }

  /** One bulk copy lets the kernels run on a plain array, whatever memory the block lies in. */
  private PackedPage copy(int page, Page scratch) {
    int rows = Page.rowsIn(page, size);
    int shape = shape(page);
    int width = shape & 0xff;
    int patchWidth = shape >>> 8 & 0xff;
    int length = BitPacking.byteSize(rows, width) + BitPacking.byteSize(shape >>> 16, patchWidth);
    MemorySegment.copy(bytes, ValueLayout.JAVA_BYTE, offset(page), scratch.bytes, 0, length);
    return new PackedPage(scratch, rows, min(page), width, patchWidth, shape >>> 16);
  }

  long offset(int page) {
    return bytes.get(ByteSource.INT, entry(page) + OFFSET);
  }

  private int shape(int page) {
    return bytes.get(ByteSource.INT, entry(page) + SHAPE);
  }

  private static long entry(int page) {
    return 4 + (long) page * ENTRY;
  }
}
