package io.hdstore.adapters.storage.segment;

import io.hdstore.application.scan.RemoteBlock;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.block.GroupIndexes;
import io.hdstore.domain.block.Reindexing;
import io.hdstore.domain.encoding.ChunkMap;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.index.PageFilters;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Field;
import java.lang.foreign.MemorySegment;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A group of blocks with both its files. Its blocks are opened when they are first asked for. */
final class StoredGroup implements BlockGroup {
  private final long sideId;
  private final DataGroup data;
  private final SideFile side;
  private final int number;
  private final IndexCache indexes;
  private final Block outline = new Outline();
  private volatile List<StoredBlock> blocks = List.of();

  StoredGroup(long sideId, DataGroup data, SideFile side, int number, IndexCache indexes) {
    this.sideId = sideId;
    this.data = data;
    this.side = side;
    this.number = number;
    this.indexes = indexes;
  }

  @Override
  public int size() {
    return data.size();
  }

  @Override
  public Block outline() {
    return outline;
  }

  @Override
  public List<StoredBlock> blocks() {
    List<StoredBlock> known = blocks;
    return known.isEmpty() ? open() : known;
  }

  /** Drops the cached indexes, which point into the mapped files. */
  void forget(List<Field> fields) {
    blocks.forEach(block -> indexes.forget(block, fields));
  }

  /** The group's own indexes, as other settings give them. */
  Map<ChunkKey, byte[]> derive(Reindexing reindexing) {
    return reindexing.ofGroup(this, () -> side.copy(number, SideFile.OUTLINE));
  }

  private synchronized List<StoredBlock> open() {
    if (blocks.isEmpty()) {
      blocks = IntStream.range(0, size()).mapToObj(this::open).toList();
    }
    return blocks;
  }

  private StoredBlock open(int position) {
    return data.blocks().get(position).chunks() instanceof ColdChunks chunks
        ? new ColdBlock(position, chunks)
        : new StoredBlock(position);
  }

  private final class Outline implements Block {
    @Override
    public BlockHeader header() {
      return data.outline().header();
    }

    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      return side.chunk(number, SideFile.OUTLINE, key);
    }

    @Override
    public @Nullable ColumnIndex index(Field field) {
      return GroupIndexes.cover(field) && GroupIndexes.suit(size(), header().rows())
          ? Block.super.index(field)
          : null;
    }
  }

  private final class ColdBlock extends StoredBlock implements RemoteBlock {
    private final ColdChunks chunks;

    ColdBlock(int position, ColdChunks chunks) {
      super(position);
      this.chunks = chunks;
    }

    @Override
    public int bytes(Field field) {
      ChunkStub stub = chunks.stub(field);
      return stub == null ? 0 : stub.whole().length();
    }

    @Override
    public @Nullable ChunkMap map(Field field) {
      ChunkStub stub = chunks.stub(field);
      return stub == null ? null : stub.map();
    }

    @Override
    public CompletableFuture<Map<Field, MemorySegment>> fetch(
        List<Field> fields, @Nullable BitSet pages, QueryLifecycle lifecycle) {
      return chunks.fetch(fields, pages, lifecycle);
    }

    @Override
    public @Nullable PageFilters filters(Field field) {
      ChunkStub stub = chunks.stub(field);
      return stub == null ? null : stub.filters();
    }

    @Override
    public CompletableFuture<Map<Field, byte[]>> fetchLists(
        Map<Field, BitSet> listPages, QueryLifecycle lifecycle) {
      return chunks.fetchLists(listPages, lifecycle);
    }
  }

  class StoredBlock implements Block {
    private final DataGroup.DataBlock block;
    private final int position;

    private StoredBlock(int position) {
      this.block = data.blocks().get(position);
      this.position = position;
    }

    /** Mixed, so that sums of different blocks differ. New indexes give it a new one. */
    @Override
    public long id() {
      return new SplittableRandom(sideId + ((long) number << 16) + position).nextLong();
    }

    @Override
    public BlockHeader header() {
      return block.header();
    }

    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      return key.isDerived() ? side.chunk(number, position, key) : block.chunk(key);
    }

    @Override
    public @Nullable ColumnIndex index(Field field) {
      return indexes.get(this, field, () -> Block.super.index(field));
    }

    Map<ChunkKey, byte[]> derive(Reindexing reindexing) {
      return reindexing.ofBlock(block, () -> side.copy(number, position));
    }

    EncodedBlock copy(Reindexing reindexing) {
      Map<ChunkKey, byte[]> chunks = new HashMap<>(derive(reindexing));
      chunks.putAll(block.chunks().copy());
      return new EncodedBlock(header(), chunks);
    }
  }
}
