package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A committed segment. It is mapped when first read, and unmapped when its last holder lets go. */
public final class Segment {
  private final SegmentFolder folder;
  private final Schema dataset;
  private final SegmentInfo info;
  private final AtomicInteger holders = new AtomicInteger();
  private @Nullable Arena arena;
  private List<Block> blocks = List.of();
  private boolean replaced;

  public Segment(SegmentFolder folder, Schema dataset, SegmentInfo info) {
    this.folder = folder;
    this.dataset = dataset;
    this.info = info;
  }

  public SegmentInfo info() {
    return info;
  }

  /** The blocks, for a caller that holds the segment. */
  @SuppressWarnings("MustBeClosedChecker") // The last release closes the arena.
  public synchronized List<Block> blocks() {
    if (arena == null) {
      Arena opened = Arena.ofShared();
      try {
        blocks = map(opened);
      } catch (RuntimeException e) {
        opened.close();
        throw e;
      }
      arena = opened;
    }
    return blocks;
  }

  public void hold() {
    holders.incrementAndGet();
  }

  public void release() {
    if (holders.decrementAndGet() == 0) {
      dispose();
    }
  }

  /** Notes that the catalog no longer names the segment, so that its last release deletes it. */
  public synchronized void markReplaced() {
    replaced = true;
  }

  private synchronized void dispose() {
    if (arena != null) {
      blocks.forEach(block -> folder.indexes().forget(block, dataset.fields()));
      arena.close();
    }
    if (replaced) {
      folder.delete(List.of(info));
    }
  }

  private List<Block> map(Arena into) {
    Path file = folder.segmentFile(info.id());
    List<Block> data =
        ChunkDirectory.map(file, FileKind.SEGMENT, info.id(), into).stream()
            .<Block>map(chunks -> new DataBlock(chunks.readHeader(), chunks))
            .toList();
    SideFile side = new SideFile(folder.sideFile(info.id()), info.id(), dataset, data, into);
    return IntStream.range(0, data.size())
        .<Block>mapToObj(i -> new WholeBlock(blockId(i), data.get(i), side, i, folder.indexes()))
        .toList();
  }

  /** Mixed, so that the sums of different sets of blocks differ. */
  private long blockId(int position) {
    return new SplittableRandom(info.id() + position).nextLong();
  }

  private record DataBlock(BlockHeader header, ChunkDirectory chunks) implements Block {
    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      return chunks.chunk(key);
    }
  }

  private static final class WholeBlock implements Block {
    private final long id;
    private final Block data;
    private final SideFile side;
    private final int position;
    private final IndexCache indexes;

    WholeBlock(long id, Block data, SideFile side, int position, IndexCache indexes) {
      this.id = id;
      this.data = data;
      this.side = side;
      this.position = position;
      this.indexes = indexes;
    }

    @Override
    public long id() {
      return id;
    }

    @Override
    public BlockHeader header() {
      return data.header();
    }

    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      return key.isDerived() ? side.chunk(position, key) : data.chunk(key);
    }

    @Override
    public @Nullable ColumnIndex index(Field field) {
      return indexes.get(this, field, () -> Block.super.index(field));
    }
  }
}
