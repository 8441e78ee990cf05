package io.hdstore.domain.encoding;

import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Where the pages of a {@link DualStackCoding}'s list lie. The list is long, and a search needs few
 * of its addresses.
 *
 * <p>In a partial list, every address of a missing page reads as that page's first. So codes and
 * order stay as they are, and a test gives the true result once the pages that {@link
 * #pagesOverlapping} names are there.
 *
 * <pre>
 * count of the addresses below IPv4   a {@link PackedMap} for each half
 * section: for each page, the halves of its first and its last address (8 each)
 * </pre>
 */
public final class ListMap {
  private final int below;
  final PackedMap high;
  final PackedMap low;
  private final MemorySegment ends;

  ListMap(ByteSource source, int firstPiece) {
    below = source.readCount();
    high = PackedMap.read(source, firstPiece);
    low = PackedMap.read(source, high.endPiece());
    ends = source.readSection();
  }

  static void write(MemorySegment chunk, MemorySegment details, ByteSink sink) {
    ByteSource source = new ByteSource(details);
    sink.writeCount(source.readCount());
    PackedMap.write(chunk, source.readSection(), sink);
    PackedMap.write(chunk, source.readSection(), sink);
    DualStackCoding list = new DualStackCoding(details);
    ByteSink ends = new ByteSink(1024);
    for (int first = 0; first < list.size(); first += Page.ROWS) {
      for (int place : new int[] {first, Math.min(first + Page.ROWS, list.size()) - 1}) {
        ends.writeLong(list.high(place));
        ends.writeLong(list.low(place));
      }
    }
    sink.writeSection(ends.toBytes());
  }

  /** The pages that may list one of the values. */
  public BitSet pagesOverlapping(ValueSet values) {
    BitSet pages = new BitSet();
    for (int page = 0; page < high.pages(); page++) {
      pages.set(
          page,
          !values.rangesBetween(end(2 * page), end(2 * page + 1)).stream()
              .allMatch(ListMap::isIpv4));
    }
    return pages;
  }

  /** The pages that list the addresses of these rows of an excerpt. */
  public BitSet pagesOf(ColumnChunk excerpt, IntStream rows) {
    long[] codes = excerpt.codes().toArray(new Page());
    BitSet pages = new BitSet();
    rows.filter(row -> !DualStackCoding.isIpv4(codes[row]))
        .forEach(row -> pages.set(DualStackCoding.place(codes[row], below) / Page.ROWS));
    return pages;
  }

  /** The pieces that a partial list with these pages is made from. */
  public int[] piecesFor(BitSet pages) {
    return IntStream.concat(high.piecesFor(pages), low.piecesFor(pages)).toArray();
  }

  /** The details of a coding whose list has only these pages. */
  public byte[] partial(BitSet pages, IntFunction<MemorySegment> pieces) {
    return DualStackCoding.details(
        below, half(high, 0, pages, pieces), half(low, 1, pages, pieces), high.directory().size());
  }

  static boolean isIpv4(Range range) {
    return Stream.of(range.low(), range.high())
        .allMatch(end -> end != null && IntegerCoding.holds(end));
  }

  private long[] half(PackedMap map, int half, BitSet pages, IntFunction<MemorySegment> pieces) {
    long[] known =
        new PackedLongs(MemorySegment.ofArray(map.excerpt(pages, pieces))).toArray(new Page());
    long[] all = new long[map.directory().size()];
    for (int page = 0, taken = 0; page < map.pages(); page++) {
      int from = page * Page.ROWS;
      int count = Page.rowsIn(page, all.length);
      if (pages.get(page)) {
        System.arraycopy(known, taken, all, from, count);
        taken += count;
      } else {
        Arrays.fill(all, from, from + count, ends.getAtIndex(ByteSource.LONG, 4L * page + half));
      }
    }
    return all;
  }

  private Value end(int number) {
    return new Value.Address(
        ends.getAtIndex(ByteSource.LONG, 2L * number),
        ends.getAtIndex(ByteSource.LONG, 2L * number + 1));
  }
}
