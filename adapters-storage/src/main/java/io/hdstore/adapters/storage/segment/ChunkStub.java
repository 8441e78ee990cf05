package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.index.PageFilters;
import io.hdstore.domain.value.Kind;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * What stays on the disk of a data chunk whose segment is in the object store.
 *
 * <pre>
 * position:8  length:4  CRC32C:4  section: its map, or empty  section: its page filters, or empty
 * the CRC32C of each piece of the map
 * </pre>
 *
 * @param map null in a block of few pages
 */
record ChunkStub(
    ColdStore.Piece whole, @Nullable ChunkMap map, PageFilters filters, MemorySegment checksums) {
  private static final int LEAST_MAPPED_ROWS = 8 * Page.ROWS;

  static ChunkStub read(MemorySegment bytes) {
    ByteSource source = new ByteSource(bytes);
    var whole = new ColdStore.Piece(source.readLong(), source.readInt(), source.readInt());
    MemorySegment map = source.readSection();
    return new ChunkStub(
        whole,
        map.byteSize() == 0 ? null : new ChunkMap(map),
        new PageFilters(source.readSection()),
        source.rest());
  }

  static byte[] write(long position, MemorySegment chunk, int rows, boolean addresses) {
    ByteSink sink = new ByteSink(256);
    sink.writeLong(position);
    sink.writeInt((int) chunk.byteSize());
    sink.writeInt(Frames.checksum(chunk));
    byte[] written = rows < LEAST_MAPPED_ROWS ? new byte[0] : ChunkMap.write(chunk);
    sink.writeSection(written);
    // A column of at most a byte a row is no larger than its filters would be.
    sink.writeSection(
        addresses && written.length > 0 && chunk.byteSize() > rows
            ? PageFilters.write(new ColumnChunk(chunk, Kind.ADDRESS).decode(new Page()))
            : new byte[0]);
    if (written.length > 0) {
      ChunkMap map = new ChunkMap(MemorySegment.ofArray(written));
      for (int piece = 0; piece < map.pieces(); piece++) {
        sink.writeInt(Frames.checksum(chunk.asSlice(map.start(piece), map.length(piece))));
      }
    }
    return sink.toBytes();
  }

  /** The piece that has this number in the map. */
  ColdStore.Piece piece(int number) {
    ChunkMap pieces = Objects.requireNonNull(map);
    return new ColdStore.Piece(
        whole.position() + pieces.start(number),
        pieces.length(number),
        checksums.getAtIndex(ByteSource.INT, number));
  }
}
