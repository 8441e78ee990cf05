package io.hdstore.domain.block;

import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import org.jspecify.annotations.Nullable;

/** Encoded rows of one dataset, wherever their bytes lie. Many threads may read one block. */
public interface Block {
  long NO_ID = 0;

  /** A random number that names this block for as long as it is stored, if it is in a segment. */
  default long id() {
    return NO_ID;
  }

  BlockHeader header();

  /** The rows in its data chunks: fewer than the header's if only some pages were fetched. */
  default int dataRows() {
    return header().rows();
  }

  /** The chunk's bytes, known to be undamaged, or null if the block has no such chunk. */
  @Nullable MemorySegment chunk(ChunkKey key);

  /** The field's index, if it has one. A store may keep what this returns in a cache. */
  default @Nullable ColumnIndex index(Field field) {
    MemorySegment bytes = chunk(new ChunkKey(ChunkKey.Role.INDEX, field.id()));
    return bytes == null ? null : ColumnIndex.read(bytes, field.kind());
  }
}
