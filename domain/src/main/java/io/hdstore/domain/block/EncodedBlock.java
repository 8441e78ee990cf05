package io.hdstore.domain.block;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A block on the heap, as the encoder makes it. */
public record EncodedBlock(BlockHeader header, Map<ChunkKey, byte[]> chunks) implements Block {
  @Override
  public @Nullable MemorySegment chunk(ChunkKey key) {
    byte[] bytes = chunks.get(key);
    return bytes == null ? null : MemorySegment.ofArray(bytes);
  }
}
