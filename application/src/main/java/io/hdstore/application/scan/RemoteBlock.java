package io.hdstore.application.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.index.PageFilters;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A block whose data lies in an object store, while its header, indexes and summaries are at hand.
 * Asking it for a data chunk works, but waits for the whole block.
 */
public interface RemoteBlock extends Block {
  /** The size of the field's chunk, or 0 if it has none. */
  int bytes(Field field);

  /** Null if the field has no chunk, or the block is too small to be read by pages. */
  @Nullable ChunkMap map(Field field);

  /**
   * Starts to fetch the checked chunks of fields that have one, and gives up when the query ends.
   *
   * @param pages null for whole chunks, or else the pages to make excerpts of
   */
  CompletableFuture<Map<Field, MemorySegment>> fetch(
      List<Field> fields, @Nullable BitSet pages, QueryLifecycle lifecycle);

  /** Null if the field has no chunk. */
  @Nullable PageFilters filters(Field field);

  /** Likewise for the partial lists of addresses that have these pages. */
  CompletableFuture<Map<Field, byte[]>> fetchLists(
      Map<Field, BitSet> listPages, QueryLifecycle lifecycle);
}
