package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The data chunks of one block of a segment that lies in the object store. */
final class ColdChunks implements Chunks {
  private final ColdStore store;
  private final long segment;
  private final ChunkDirectory stubs;

  /** A merge asks for one chunk after the other, and so needs one request for them all. */
  private volatile WeakReference<Map<ChunkKey, MemorySegment>> recent = new WeakReference<>(null);

  ColdChunks(ColdStore store, long segment, ChunkDirectory stubs) {
    this.store = store;
    this.segment = segment;
    this.stubs = stubs;
  }

  @Nullable ChunkStub stub(Field field) {
    MemorySegment bytes = stubs.chunk(new ChunkKey(ChunkKey.Role.DATA, field.id()));
    return bytes == null ? null : ChunkStub.read(bytes);
  }

  @Override
  public @Nullable MemorySegment chunk(ChunkKey key) {
    return key.isDerived() ? null : all().get(key);
  }

  @Override
  public Map<ChunkKey, byte[]> copy() {
    Map<ChunkKey, byte[]> copies = new HashMap<>();
    all().forEach((key, chunk) -> copies.put(key, chunk.toArray(ValueLayout.JAVA_BYTE)));
    return copies;
  }

  CompletableFuture<Map<Field, MemorySegment>> fetch(
      List<Field> fields, @Nullable BitSet pages, QueryLifecycle lifecycle) {
    List<ColdStore.Piece> pieces = new ArrayList<>();
    Map<Field, Function<List<MemorySegment>, MemorySegment>> recipes = new HashMap<>();
    for (Field field : fields) {
      recipes.put(field, plan(Objects.requireNonNull(stub(field)), pages, pieces));
    }
    return store
        .read(segment, pieces, lifecycle)
        .thenApply(
            fetched -> {
              Map<Field, MemorySegment> chunks = new HashMap<>();
              recipes.forEach((field, recipe) -> chunks.put(field, recipe.apply(fetched)));
              return chunks;
            });
  }

  /** Adds the pieces that one chunk needs to the list, and returns what makes it from them. */
  private Function<List<MemorySegment>, MemorySegment> plan(
      ChunkStub stub, @Nullable BitSet pages, List<ColdStore.Piece> pieces) {
    int first = pieces.size();
    if (pages == null || store.isCached(segment, stub.whole())) {
      pieces.add(stub.whole());
      return all -> pages == null ? all.get(first) : ChunkMap.cut(all.get(first), pages);
    }
    ChunkMap map = Objects.requireNonNull(stub.map());
    int[] numbers = map.piecesFor(pages);
    Arrays.stream(numbers).mapToObj(stub::piece).forEach(pieces::add);
    return all -> map.excerpt(pages, piece -> all.get(first + Arrays.binarySearch(numbers, piece)));
  }

  private Map<ChunkKey, MemorySegment> all() {
    Map<ChunkKey, MemorySegment> chunks = recent.get();
    if (chunks == null) {
      List<ChunkKey> keys = stubs.keys();
      List<ColdStore.Piece> pieces =
          keys.stream()
              .map(key -> ChunkStub.read(Objects.requireNonNull(stubs.chunk(key))).whole())
              .toList();
      List<MemorySegment> fetched = store.readOnce(segment, pieces);
      chunks =
          IntStream.range(0, keys.size())
              .boxed()
              .collect(Collectors.toMap(keys::get, fetched::get));
      recent = new WeakReference<>(chunks);
    }
    return chunks;
  }
}
