package io.hdstore.application.filter;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What the pruner needs of a block.
 *
 * @param indexes by field ID
 */
public record BlockCopy(long id, BlockHeader header, Map<Integer, byte[]> indexes)
    implements Block {
  public static BlockCopy of(Schema dataset, Block block) {
    Map<Integer, byte[]> indexes = new HashMap<>();
    for (Field field : dataset.fields()) {
      MemorySegment index = block.chunk(new ChunkKey(ChunkKey.Role.INDEX, field.id()));
      if (index != null) {
        indexes.put(field.id(), index.toArray(ValueLayout.JAVA_BYTE));
      }
    }
    return new BlockCopy(block.id(), block.header(), indexes);
  }

  @Override
  public @Nullable MemorySegment chunk(ChunkKey key) {
    byte[] index = key.role() == ChunkKey.Role.INDEX ? indexes.get(key.fieldId()) : null;
    return index == null ? null : MemorySegment.ofArray(index);
  }

  public long indexBytes() {
    return indexes.values().stream().mapToLong(index -> index.length).sum();
  }

  BlockCopy withoutIndexes() {
    return new BlockCopy(id, header, Map.of());
  }
}
