package io.hdstore.domain.block;

import io.hdstore.domain.encoding.CodedColumn;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Turns derived chunks that were made with some settings into those that a schema's settings give.
 * It copies what the change does not affect, and reads only the columns of the rest. One thread
 * uses it.
 */
public final class Reindexing {
  private final Schema schema;
  private final IndexSettings before;
  private final IndexSettings now;
  private final Page scratch = new Page();
  private final boolean reuses;
  private final StatisticsChange statistics;
  private long copied;
  private long built;

  private Reindexing(Schema schema, IndexSettings before, boolean reuses) {
    this.schema = schema;
    this.before = before;
    this.now = schema.indexes();
    this.reuses = reuses;
    this.statistics = new StatisticsChange(before, schema);
  }

  public static Reindexing from(IndexSettings before, Schema schema) {
    return new Reindexing(schema, before, before.edition() == schema.indexes().edition());
  }

  /** For blocks whose derived chunks are lost. */
  public static Reindexing fromNothing(Schema schema) {
    return new Reindexing(schema, schema.indexes(), false);
  }

  /** How many chunks it has copied. */
  public long copied() {
    return copied;
  }

  /** How many chunks it has made from the data. */
  public long built() {
    return built;
  }

  /**
   * @param earlier gives the block's derived chunks as they were, if any can be used
   */
  public Map<ChunkKey, byte[]> ofBlock(Block block, Supplier<Map<ChunkKey, byte[]>> earlier) {
    if (!reuses) {
      return together(Map.of(), BlockEncoder.derive(schema, block));
    }
    Map<ChunkKey, byte[]> kept = new HashMap<>(earlier.get());
    kept.keySet().removeIf(statistics::drops);
    Map<ChunkKey, byte[]> made = statistics.add(block, scratch);
    made.keySet().removeAll(kept.keySet());
    for (Field field : schema.fields()) {
      ChunkKey key = new ChunkKey(ChunkKey.Role.INDEX, field.id());
      if (!now.covers(field)) {
        kept.remove(key);
      } else if (!isRight(field, kept.get(key))) {
        kept.remove(key);
        made.compute(key, (_, _) -> index(block, field));
      }
    }
    return together(kept, made);
  }

  /**
   * @param earlier gives the group's own chunks as they were, if any can be used
   */
  public Map<ChunkKey, byte[]> ofGroup(BlockGroup group, Supplier<Map<ChunkKey, byte[]>> earlier) {
    Map<ChunkKey, byte[]> old =
        reuses && GroupIndexes.falsePositiveRate(before) == GroupIndexes.falsePositiveRate(now)
            ? earlier.get()
            : Map.of();
    Map<ChunkKey, byte[]> kept = new HashMap<>();
    List<Field> missing = new ArrayList<>();
    for (Field field : schema.fields()) {
      ChunkKey key = new ChunkKey(ChunkKey.Role.INDEX, field.id());
      if (now.covers(field) && kept.computeIfAbsent(key, old::get) == null) {
        missing.add(field);
      }
    }
    return together(kept, GroupIndexes.write(missing, now, group));
  }

  /** A covered column has no index if it has one value, or is of reals and has no value counts. */
  private boolean isRight(Field field, byte @Nullable [] index) {
    return index == null
        ? before.covers(field) && now.valueCountsCap() <= before.valueCountsCap()
        : ColumnIndex.survives(index, before, now);
  }

  private byte @Nullable [] index(Block block, Field field) {
    ColumnBounds bounds = block.header().bounds(field);
    if (Objects.equals(bounds.min(), bounds.max())) {
      return null;
    }
    ColumnChunk chunk = Objects.requireNonNull(BlockDecoder.open(block, field));
    CodedColumn coded = CodedColumn.of(chunk.decode(scratch), field.kind());
    return ColumnIndex.write(Objects.requireNonNull(coded), field.kind(), now);
  }

  private Map<ChunkKey, byte[]> together(Map<ChunkKey, byte[]> kept, Map<ChunkKey, byte[]> made) {
    copied += kept.size();
    built += made.size();
    Map<ChunkKey, byte[]> all = new HashMap<>(kept);
    all.putAll(made);
    return all;
  }
}
