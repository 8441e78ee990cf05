package io.hdstore.adapters.storage.segment;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.schema.Field;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The indexes that were read most, within a bound on their bytes. */
final class IndexCache {
  private static final int ENTRY_BYTES = 128;

  private final Cache<Key, ColumnIndex> indexes;

  /** Blocks are compared by identity, and hashing a field would be slow, so it holds its ID. */
  private record Key(Block block, int fieldId) {}

  IndexCache(long maxBytes) {
    indexes =
        Caffeine.newBuilder()
            .executor(Runnable::run)
            .maximumWeight(maxBytes)
            .<Key, ColumnIndex>weigher(
                (_, index) -> (int) Math.min(Integer.MAX_VALUE, ENTRY_BYTES + index.bytes()))
            .build();
  }

  @Nullable ColumnIndex get(Block block, Field field, Supplier<@Nullable ColumnIndex> reader) {
    Key key = new Key(block, field.id());
    ColumnIndex index = indexes.getIfPresent(key);
    if (index == null) {
      index = reader.get();
      if (index != null) {
        indexes.put(key, index);
      }
    }
    return index;
  }

  /** Drops a block's indexes, which may point into its mapped file. */
  void forget(Block block, List<Field> fields) {
    for (Field field : fields) {
      indexes.invalidate(new Key(block, field.id()));
    }
  }
}
