package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A segment's derived chunks. Damage costs only time, because they can be made again. */
final class SideFile {
  private static final System.Logger LOG = System.getLogger(SideFile.class.getName());

  private final Path file;
  private final long id;
  private final Schema dataset;
  private final List<Block> data;
  private final Arena arena;
  private volatile @Nullable Source source;

  /** Where the chunks come from at present. */
  private interface Source {
    @Nullable MemorySegment chunk(int block, ChunkKey key);
  }

  /**
   * @param data the segment's blocks, without derived chunks
   */
  SideFile(Path file, long id, Schema dataset, List<Block> data, Arena arena) {
    this.file = file;
    this.id = id;
    this.dataset = dataset;
    this.data = data;
    this.arena = arena;
  }

  @Nullable MemorySegment chunk(int block, ChunkKey key) {
    Source tried = source;
    try {
      if (tried == null) {
        tried = open();
      }
      return tried.chunk(block, key);
    } catch (HdException e) {
      return replace(tried, e).chunk(block, key);
    }
  }

  private synchronized Source open() {
    Source current = source;
    if (current == null) {
      current = map();
      source = current;
    }
    return current;
  }

  @SuppressWarnings("ReferenceEquality") // Another thread may have replaced the same one already.
  private synchronized Source replace(@Nullable Source damaged, HdException damage) {
    Source current = source;
    if (current != null && current != damaged) {
      return current;
    }
    LOG.log(System.Logger.Level.WARNING, damage.getMessage() + ". Building it again");
    try {
      rebuild();
      current = map();
    } catch (HdException e) {
      LOG.log(System.Logger.Level.WARNING, e.getMessage() + ". Queries are slower until a restart");
      current = this::derive;
    }
    source = current;
    return current;
  }

  private Source map() {
    List<ChunkDirectory> blocks = ChunkDirectory.map(file, FileKind.SIDE, id, arena);
    return (block, key) -> blocks.get(block).chunk(key);
  }

  private @Nullable MemorySegment derive(int block, ChunkKey key) {
    byte[] chunk = BlockEncoder.derive(dataset, data.get(block)).get(key);
    return chunk == null ? null : MemorySegment.ofArray(chunk);
  }

  private void rebuild() {
    Path temporary = Disk.temporary(file);
    ChunkFileWriter writer = new ChunkFileWriter(temporary, FileKind.SIDE, id);
    try {
      for (Block block : data) {
        writer.add(block.header(), BlockEncoder.derive(dataset, block));
      }
      writer.finish();
      writer.syncAndClose();
      Disk.rename(temporary, file);
    } finally {
      writer.discard();
    }
  }
}
