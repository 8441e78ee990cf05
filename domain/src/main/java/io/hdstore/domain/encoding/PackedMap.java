package io.hdstore.domain.encoding;

import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * Where the pages of some {@link PackedLongs} lie in their chunk. Each is a piece of a {@link
 * ChunkMap}.
 *
 * <pre>
 * where they start and their length (counts)   section: their count and directory
 * </pre>
 */
record PackedMap(int firstPiece, int start, int length, PackedLongs directory) {
  static PackedMap read(ByteSource source, int firstPiece) {
    return new PackedMap(
        firstPiece, source.readCount(), source.readCount(), new PackedLongs(source.readSection()));
  }

  /**
   * @param packed a slice of the chunk, which is empty if it has no such numbers
   */
  static void write(MemorySegment chunk, MemorySegment packed, ByteSink sink) {
    sink.writeCount((int) (packed.address() - chunk.address()));
    sink.writeCount((int) packed.byteSize());
    MemorySegment directory =
        packed.byteSize() == 0
            ? MemorySegment.ofArray(new byte[Integer.BYTES])
            : new PackedLongs(packed).directory();
    sink.writeCount((int) directory.byteSize());
    ChunkMap.append(sink, directory);
  }

  int pages() {
    return Page.countFor(directory.size());
  }

  /** One past the number of its last piece. */
  int endPiece() {
    return firstPiece + pages();
  }

  int startOf(int piece) {
    return start
        + (piece == endPiece()
            ? length - BitPacking.PADDING
            : (int) directory.offset(piece - firstPiece));
  }

  int lengthOf(int piece) {
    return startOf(piece + 1) - startOf(piece);
  }

  /** A page of one value has no bytes, and so needs no piece. */
  IntStream piecesFor(BitSet pages) {
    return pages.stream()
        .map(page -> firstPiece + page)
        .filter(piece -> piece < endPiece() && lengthOf(piece) > 0);
  }

  /** Only these pages, packed. */
  byte[] excerpt(BitSet pages, IntFunction<MemorySegment> pieces) {
    return length == 0
        ? new byte[0]
        : directory.excerpt(
            pages,
            page ->
                lengthOf(firstPiece + page) == 0
                    ? MemorySegment.ofArray(new byte[0])
                    : pieces.apply(firstPiece + page));
  }
}
