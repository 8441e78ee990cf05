package io.hdstore.domain.encoding;

import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Where the pieces of a {@link ColumnChunk} lie, and the bounds of its pages. With it a reader who
 * lacks the chunk can choose a few pages, and make a shorter chunk of them.
 *
 * <pre>
 * coding:1  where the details, the nulls and the codes start, and the chunk ends (counts)
 * section: the details with their length, if they are short   the codes' count and directory
 * </pre>
 */
public final class ChunkMap {
  private static final int DETAILS = 0;
  private static final int NULLS = 1;
  private static final int FIRST_PAGE = 2;
  private static final int MOST_KEPT_DETAILS = 1024;

  private final int tag;
  private final int nullsStart;
  private final int codesStart;
  private final int chunkEnd;
  private final MemorySegment keptDetails;
  private final PackedLongs codes;

  public ChunkMap(MemorySegment bytes) {
    ByteSource source = new ByteSource(bytes);
    tag = source.readByte();
    nullsStart = source.readCount();
    codesStart = source.readCount();
    chunkEnd = source.readCount();
    keptDetails = source.readSection();
    codes = new PackedLongs(source.rest());
  }

  public static byte[] write(MemorySegment chunk) {
    ByteSource source = new ByteSource(chunk);
    ByteSink sink = new ByteSink(4096);
    sink.writeByte(source.readByte());
    var _ = source.readSection();
    int nullsStart = (int) (chunk.byteSize() - source.rest().byteSize());
    var _ = source.readSection();
    sink.writeCount(nullsStart);
    sink.writeCount((int) (chunk.byteSize() - source.rest().byteSize()));
    sink.writeCount((int) chunk.byteSize());
    sink.writeCount(nullsStart <= MOST_KEPT_DETAILS ? nullsStart - 1 : 0);
    append(sink, chunk.asSlice(1, nullsStart <= MOST_KEPT_DETAILS ? nullsStart - 1 : 0));
    append(sink, new PackedLongs(source.rest()).directory());
    return sink.toBytes();
  }

  /** The chunk with only the rows of these pages. */
  public static MemorySegment cut(MemorySegment chunk, BitSet pages) {
    ChunkMap map = new ChunkMap(MemorySegment.ofArray(write(chunk)));
    return map.excerpt(pages, piece -> chunk.asSlice(map.start(piece), map.length(piece)));
  }

  /** How many pieces the chunk has: its details, its nulls and each page. */
  public int pieces() {
    return FIRST_PAGE + Page.countFor(codes.size());
  }

  public int start(int piece) {
    return switch (piece) {
      case DETAILS -> 1;
      case NULLS -> nullsStart;
      default ->
          piece == pieces()
              ? chunkEnd - BitPacking.PADDING
              : codesStart + (int) codes.offset(piece - FIRST_PAGE);
    };
  }

  public int length(int piece) {
    return (piece == NULLS ? codesStart : start(piece + 1)) - start(piece);
  }

  /** The pieces that an excerpt of these pages is made from. */
  public int[] piecesFor(BitSet pages) {
    BitSet needed = new BitSet();
    needed.set(DETAILS, keptDetails.byteSize() == 0 && !holdOnlyIpv4(pages));
    needed.set(NULLS, hasNulls());
    pages.stream().forEach(page -> needed.set(FIRST_PAGE + page, length(FIRST_PAGE + page) > 0));
    return needed.stream().toArray();
  }

  /** A chunk with only the rows of these pages, from the pieces that {@link #piecesFor} names. */
  public MemorySegment excerpt(BitSet pages, IntFunction<MemorySegment> pieces) {
    ByteSink sink = new ByteSink(4096);
    if (holdOnlyIpv4(pages)) {
      sink.writeByte(ColumnChunk.INTEGERS);
      sink.writeCount(0);
    } else {
      sink.writeByte(tag);
      append(sink, keptDetails.byteSize() > 0 ? keptDetails : pieces.apply(DETAILS));
    }
    if (hasNulls()) {
      PackedLongs nulls = new PackedLongs(new ByteSource(pieces.apply(NULLS)).readSection());
      sink.writeSection(nulls.excerpt(pages, nulls::data));
    } else {
      sink.writeCount(0);
    }
    byte[] packed =
        codes.excerpt(
            pages,
            page ->
                length(FIRST_PAGE + page) == 0
                    ? MemorySegment.ofArray(new byte[0])
                    : pieces.apply(FIRST_PAGE + page));
    sink.writeBytes(packed, 0, packed.length);
    return MemorySegment.ofArray(sink.toBytes());
  }

  /** The pages whose bounds leave room for one of the values, or null if the map cannot tell. */
  public @Nullable BitSet pagesThatMayHold(Kind kind, ValueSet values) {
    Coding coding;
    if (keptDetails.byteSize() > 0) {
      coding = ColumnChunk.coding(tag, new ByteSource(keptDetails).readSection(), kind, new Page());
    } else if (tag == ColumnChunk.DUAL_STACK
        && values.ranges().stream().allMatch(ChunkMap::isIpv4)) {
      coding = IntegerCoding.IPV4;
    } else {
      return null;
    }
    CodeSet wanted = coding.codesOf(values);
    BitSet pages = new BitSet();
    for (int page = 0; page < Page.countFor(codes.size()); page++) {
      int range = wanted.firstReaching(codes.min(page));
      pages.set(page, range < wanted.size() && wanted.low(range) <= codes.max(page));
    }
    return pages;
  }

  private boolean hasNulls() {
    return length(NULLS) > 1;
  }

  /** Such pages have no use for the list of the block's other addresses, which is long. */
  private boolean holdOnlyIpv4(BitSet pages) {
    return tag == ColumnChunk.DUAL_STACK
        && pages.stream()
            .allMatch(
                page ->
                    DualStackCoding.isIpv4(codes.min(page))
                        && DualStackCoding.isIpv4(codes.max(page)));
  }

  private static boolean isIpv4(Range range) {
    return Stream.of(range.low(), range.high())
        .allMatch(end -> end != null && IntegerCoding.holds(end));
  }

  static void append(ByteSink sink, MemorySegment bytes) {
    sink.writeBytes(bytes.toArray(ValueLayout.JAVA_BYTE), 0, (int) bytes.byteSize());
  }
}
