package io.hdstore.domain.encoding;

import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.ValueSet;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Where the pieces of a {@link ColumnChunk} lie, and the bounds of its pages. With it a reader who
 * lacks the chunk can choose a few pages, and make a shorter chunk of them.
 *
 * <pre>
 * coding:1  where the details start and their length (counts)  section: the details, if short
 * a {@link PackedMap} of the nulls and one of the codes   a {@link ListMap}, for a long list
 * </pre>
 */
public final class ChunkMap {
  private static final int DETAILS = 0;
  private static final int MOST_KEPT_DETAILS = 1024;

  private final int tag;
  private final int detailsStart;
  private final int detailsLength;
  private final MemorySegment keptDetails;
  private final PackedMap nulls;
  private final PackedMap codes;
  private final @Nullable ListMap list;

  /** The parts of a chunk, as slices of it. */
  private record Sections(
      int tag, MemorySegment details, MemorySegment nulls, MemorySegment codes) {
    static Sections of(MemorySegment chunk) {
      ByteSource source = new ByteSource(chunk);
      return new Sections(
          source.readByte(), source.readSection(), source.readSection(), source.rest());
    }
  }

  public ChunkMap(MemorySegment bytes) {
    ByteSource source = new ByteSource(bytes);
    tag = source.readByte();
    detailsStart = source.readCount();
    detailsLength = source.readCount();
    keptDetails = source.readSection();
    nulls = PackedMap.read(source, DETAILS + 1);
    codes = PackedMap.read(source, nulls.endPiece());
    list = source.rest().byteSize() == 0 ? null : new ListMap(source, codes.endPiece());
  }

  public static byte[] write(MemorySegment chunk) {
    Sections parts = Sections.of(chunk);
    boolean kept = parts.details().byteSize() <= MOST_KEPT_DETAILS;
    ByteSink sink = new ByteSink(4096);
    sink.writeByte(parts.tag());
    sink.writeCount((int) (parts.details().address() - chunk.address()));
    sink.writeCount((int) parts.details().byteSize());
    sink.writeSection(kept ? bytesOf(parts.details()) : new byte[0]);
    PackedMap.write(chunk, parts.nulls(), sink);
    PackedMap.write(chunk, parts.codes(), sink);
    if (!kept && parts.tag() == ColumnChunk.DUAL_STACK) {
      ListMap.write(chunk, parts.details(), sink);
    }
    return sink.toBytes();
  }

  /** The chunk with only the rows of these pages. */
  public static MemorySegment cut(MemorySegment chunk, BitSet pages) {
    Sections parts = Sections.of(chunk);
    return chunk(
        parts.tag(),
        bytesOf(parts.details()),
        cutPacked(parts.nulls(), pages),
        cutPacked(parts.codes(), pages));
  }

  /** The excerpt with another of its {@link ListMap}'s partial lists. */
  public static MemorySegment withList(MemorySegment excerpt, byte[] list) {
    Sections parts = Sections.of(excerpt);
    return chunk(ColumnChunk.DUAL_STACK, list, bytesOf(parts.nulls()), bytesOf(parts.codes()));
  }

  /** Null unless the chunk has a long list of addresses. */
  public @Nullable ListMap list() {
    return list;
  }

  /** How many pieces the chunk has: its details, and each page of its nulls, codes and list. */
  public int pieces() {
    return (list == null ? codes : list.low).endPiece();
  }

  public int start(int piece) {
    return piece == DETAILS ? detailsStart : holderOf(piece).startOf(piece);
  }

  public int length(int piece) {
    return piece == DETAILS ? detailsLength : holderOf(piece).lengthOf(piece);
  }

  /** The pieces that an excerpt of these pages is made from, in rising order. */
  public int[] piecesFor(BitSet pages) {
    IntStream details = keepsDetails() || list != null ? IntStream.empty() : IntStream.of(DETAILS);
    return IntStream.concat(
            details, IntStream.concat(nulls.piecesFor(pages), codes.piecesFor(pages)))
        .toArray();
  }

  /**
   * A chunk with only the rows of these pages, from the pieces that {@link #piecesFor} names. If
   * there is a {@link #list}, it has none of that list's pages yet.
   */
  public MemorySegment excerpt(BitSet pages, IntFunction<MemorySegment> pieces) {
    byte[] marks = nulls.excerpt(pages, pieces);
    byte[] packed = codes.excerpt(pages, pieces);
    if (holdOnlyIpv4(pages)) {
      return chunk(ColumnChunk.INTEGERS, new byte[0], marks, packed);
    }
    byte[] details =
        list != null
            ? list.partial(new BitSet(), pieces)
            : bytesOf(keepsDetails() ? keptDetails : pieces.apply(DETAILS));
    return chunk(tag, details, marks, packed);
  }

  /** The pages whose bounds leave room for one of the values, or null if the map cannot tell. */
  public @Nullable BitSet pagesThatMayHold(Kind kind, ValueSet values) {
    Coding coding;
    if (keepsDetails()) {
      coding = ColumnChunk.coding(tag, keptDetails, kind, new Page());
    } else if (tag == ColumnChunk.DUAL_STACK
        && values.ranges().stream().allMatch(ListMap::isIpv4)) {
      coding = IntegerCoding.IPV4;
    } else {
      return null;
    }
    CodeSet wanted = coding.codesOf(values);
    BitSet pages = new BitSet();
    PackedLongs bounds = codes.directory();
    for (int page = 0; page < codes.pages(); page++) {
      int range = wanted.firstReaching(bounds.min(page));
      pages.set(page, range < wanted.size() && wanted.low(range) <= bounds.max(page));
    }
    return pages;
  }

  private boolean keepsDetails() {
    return keptDetails.byteSize() == detailsLength;
  }

  private PackedMap holderOf(int piece) {
    if (list == null || piece < codes.endPiece()) {
      return piece < nulls.endPiece() ? nulls : codes;
    }
    return piece < list.high.endPiece() ? list.high : list.low;
  }

  private boolean holdOnlyIpv4(BitSet pages) {
    PackedLongs bounds = codes.directory();
    return tag == ColumnChunk.DUAL_STACK
        && pages.stream()
            .allMatch(
                page ->
                    DualStackCoding.isIpv4(bounds.min(page))
                        && DualStackCoding.isIpv4(bounds.max(page)));
  }

  private static byte[] cutPacked(MemorySegment bytes, BitSet pages) {
    if (bytes.byteSize() == 0) {
      return new byte[0];
    }
    PackedLongs packed = new PackedLongs(bytes);
    return packed.excerpt(pages, packed::data);
  }

  private static MemorySegment chunk(int tag, byte[] details, byte[] nulls, byte[] codes) {
    return MemorySegment.ofArray(ColumnChunk.join(tag, details, nulls, codes));
  }

  private static byte[] bytesOf(MemorySegment bytes) {
    return bytes.toArray(ValueLayout.JAVA_BYTE);
  }

  static void append(ByteSink sink, MemorySegment bytes) {
    sink.writeBytes(bytesOf(bytes), 0, (int) bytes.byteSize());
  }
}
