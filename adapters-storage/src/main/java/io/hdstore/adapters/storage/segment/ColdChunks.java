package io.hdstore.adapters.storage.segment;

import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.encoding.ListMap;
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
import java.util.function.IntFunction;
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
    Order<MemorySegment> order = new Order<>();
    for (Field field : fields) {
      ChunkStub stub = Objects.requireNonNull(stub(field));
      if (pages == null) {
        order.addWhole(field, stub, chunk -> chunk);
      } else {
        ChunkMap map = Objects.requireNonNull(stub.map());
        order.add(field, stub, map.piecesFor(pages), pieces -> map.excerpt(pages, pieces));
      }
    }
    return order.place(lifecycle);
  }

  CompletableFuture<Map<Field, byte[]>> fetchLists(
      Map<Field, BitSet> listPages, QueryLifecycle lifecycle) {
    Order<byte[]> order = new Order<>();
    listPages.forEach(
        (field, pages) -> {
          ChunkStub stub = Objects.requireNonNull(stub(field));
          ListMap list = Objects.requireNonNull(Objects.requireNonNull(stub.map()).list());
          order.add(field, stub, list.piecesFor(pages), pieces -> list.partial(pages, pieces));
        });
    return order.place(lifecycle);
  }

  /** The pieces to fetch together, and what is made of them for each field. */
  private final class Order<T> {
    private final List<ColdStore.Piece> pieces = new ArrayList<>();
    private final Map<Field, Function<List<MemorySegment>, T>> recipes = new HashMap<>();

    void addWhole(Field field, ChunkStub stub, Function<MemorySegment, T> recipe) {
      int place = pieces.size();
      pieces.add(stub.whole());
      recipes.put(field, all -> recipe.apply(all.get(place)));
    }

    void add(
        Field field,
        ChunkStub stub,
        int[] numbers,
        Function<IntFunction<MemorySegment>, T> recipe) {
      if (store.isCached(segment, stub.whole())) {
        ChunkMap map = Objects.requireNonNull(stub.map());
        addWhole(
            field,
            stub,
            whole -> recipe.apply(piece -> whole.asSlice(map.start(piece), map.length(piece))));
        return;
      }
      int first = pieces.size();
      Arrays.stream(numbers).mapToObj(stub::piece).forEach(pieces::add);
      recipes.put(
          field,
          all -> recipe.apply(piece -> all.get(first + Arrays.binarySearch(numbers, piece))));
    }

    CompletableFuture<Map<Field, T>> place(QueryLifecycle lifecycle) {
      if (recipes.isEmpty()) {
        return CompletableFuture.completedFuture(Map.of());
      }
      return store
          .read(segment, pieces, lifecycle)
          .thenApply(
              fetched -> {
                Map<Field, T> made = new HashMap<>();
                recipes.forEach((field, recipe) -> made.put(field, recipe.apply(fetched)));
                return made;
              });
    }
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
