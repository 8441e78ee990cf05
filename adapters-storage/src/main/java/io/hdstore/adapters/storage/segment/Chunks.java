package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.ChunkKey;
import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The chunks of one block, or of one group. */
interface Chunks {
  /** The chunk's bytes, known to be undamaged, or null if there is no such chunk. */
  @Nullable MemorySegment chunk(ChunkKey key);

  /** Every chunk, on the heap. */
  Map<ChunkKey, byte[]> copy();
}
