package io.hdstore.domain.block;

import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.index.BloomBuilder;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The coarser indexes above a group of blocks: a Bloom filter for each address or string field. */
public final class GroupIndexes {

  private static final int MANY_BLOCKS = 16;
  private static final int MANY_SMALL_BLOCKS = 4;

  private GroupIndexes() {}

  /** Whether a group gets them. A few full blocks, as a busy load writes, wait for their merge. */
  public static boolean suit(int blocks, int rows) {
    return blocks >= MANY_BLOCKS
        || (blocks >= MANY_SMALL_BLOCKS && rows / blocks <= BlockEncoder.MAX_ROWS / 2);
  }

  /** Whether a group that gets indexes has one for this field, unless it has only one value. */
  public static boolean cover(Field field) {
    return field.kind() == Kind.ADDRESS || field.kind() == Kind.BYTES;
  }

  /** A tenth of the blocks' own: with their 1%, a search opens one in 100,000 for nothing. */
  static double falsePositiveRate(IndexSettings settings) {
    return Math.max(IndexSettings.MIN_RATE, settings.falsePositiveRate() / 10);
  }

  public static Map<ChunkKey, byte[]> write(Schema schema, BlockGroup group) {
    return write(schema.fields(), schema.indexes(), group);
  }

  static Map<ChunkKey, byte[]> write(List<Field> fields, IndexSettings settings, BlockGroup group) {
    Map<ChunkKey, byte[]> chunks = new HashMap<>();
    BlockHeader header = Objects.requireNonNull(group.outline()).header();
    if (!suit(group.size(), header.rows())) {
      return chunks;
    }
    Page scratch = new Page();
    for (Field field : fields) {
      ColumnBounds bounds = header.bounds(field);
      if (cover(field) && settings.covers(field) && !Objects.equals(bounds.min(), bounds.max())) {
        BloomBuilder filter = new BloomBuilder(field.kind(), header.rows());
        for (Block block : group.blocks()) {
          ColumnChunk chunk = BlockDecoder.open(block, field);
          if (chunk != null) {
            filter.add(chunk.decode(scratch));
          }
        }
        chunks.put(
            new ChunkKey(ChunkKey.Role.INDEX, field.id()),
            filter.build(falsePositiveRate(settings)));
      }
    }
    return chunks;
  }
}
