package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.block.GroupIndexes;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A segment's derived chunks. Damage costs only time, because they can be made again. */
final class SideFile {
  /** In place of a block's position: the chunks of the group itself. */
  static final int OUTLINE = -1;

  private static final System.Logger LOG = System.getLogger(SideFile.class.getName());

  private final Path file;
  private final long id;
  private final Schema dataset;
  private final List<DataGroup> data;
  private final Arena arena;
  private volatile @Nullable Source source;

  /** Where the chunks come from at present. */
  private interface Source {
    Chunks of(int group, int block);
  }

  private record Derived(Map<ChunkKey, byte[]> copy) implements Chunks {
    @Override
    public @Nullable MemorySegment chunk(ChunkKey key) {
      byte[] chunk = copy.get(key);
      return chunk == null ? null : MemorySegment.ofArray(chunk);
    }
  }

  /**
   * @param data the segment's groups, without derived chunks
   */
  SideFile(Path file, long id, Schema dataset, List<DataGroup> data, Arena arena) {
    this.file = file;
    this.id = id;
    this.dataset = dataset;
    this.data = data;
    this.arena = arena;
  }

  @Nullable MemorySegment chunk(int group, int block, ChunkKey key) {
    return this.<@Nullable MemorySegment>read(group, block, chunks -> chunks.chunk(key));
  }

  Map<ChunkKey, byte[]> copy(int group, int block) {
    return read(group, block, Chunks::copy);
  }

  private <T extends @Nullable Object> T read(int group, int block, Function<Chunks, T> reader) {
    Source tried = source;
    try {
      if (tried == null) {
        tried = open();
      }
      return reader.apply(tried.of(group, block));
    } catch (HdException e) {
      return reader.apply(replace(tried, e).of(group, block));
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
    List<ChunkDirectory> groups =
        ChunkDirectory.groups(file, Disk.map(file, arena), FileKind.SIDE, id);
    return (group, block) ->
        block == OUTLINE ? groups.get(group) : groups.get(group).blocks().get(block);
  }

  private Chunks derive(int group, int block) {
    return new Derived(
        block == OUTLINE
            ? Map.of()
            : BlockEncoder.derive(dataset, data.get(group).blocks().get(block)));
  }

  private void rebuild() {
    Path temporary = Disk.temporary(file);
    ChunkFileWriter writer = new ChunkFileWriter(temporary, FileKind.SIDE, id);
    try {
      for (DataGroup group : data) {
        group
            .blocks()
            .forEach(block -> writer.add(block.header(), BlockEncoder.derive(dataset, block)));
      }
      var _ = writer.finish(group -> GroupIndexes.write(dataset, data.get(group)));
      writer.syncAndClose();
      Disk.rename(temporary, file);
    } finally {
      writer.discard();
    }
  }
}
