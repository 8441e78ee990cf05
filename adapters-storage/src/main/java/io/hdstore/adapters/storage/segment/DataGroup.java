package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A group of blocks in a mapped segment file or its stub, without their indexes and summaries. */
final class DataGroup implements BlockGroup {
  private final ChunkDirectory directory;
  private final Function<ChunkDirectory, Chunks> data;
  private final int size;
  private final DataBlock outline;
  private volatile @Nullable List<DataBlock> blocks;

  record DataBlock(BlockHeader header, Chunks chunks) implements Block {
    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      return chunks.chunk(key);
    }
  }

  private DataGroup(ChunkDirectory directory, Function<ChunkDirectory, Chunks> data) {
    ByteSource header = new ByteSource(directory.header());
    this.directory = directory;
    this.data = data;
    this.size =
        ByteSource.checkStored(
            header.readCount(), ChunkFileWriter.MAX_GROUP_BLOCKS, "a count of blocks");
    this.outline = new DataBlock(BlockHeader.read(header.readSection(), size), directory);
  }

  static List<DataGroup> map(Path file, long id, Arena arena) {
    return ChunkDirectory.groups(file, Disk.map(file, arena), FileKind.SEGMENT, id).stream()
        .map(group -> new DataGroup(group, block -> block))
        .toList();
  }

  static List<DataGroup> mapStub(Path file, long id, ColdStore store, Arena arena) {
    return ChunkDirectory.groups(file, Disk.map(file, arena), FileKind.STUB, id).stream()
        .map(group -> new DataGroup(group, block -> new ColdChunks(store, id, block)))
        .toList();
  }

  @Override
  public int size() {
    return size;
  }

  @Override
  public DataBlock outline() {
    return outline;
  }

  @Override
  public List<DataBlock> blocks() {
    List<DataBlock> known = blocks;
    if (known == null) {
      known =
          directory.blocks().stream()
              .map(chunks -> new DataBlock(BlockHeader.read(chunks.header()), data.apply(chunks)))
              .toList();
      blocks = known;
    }
    return known;
  }
}
