package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;

/** Stands in for a segment file: the same groups and headers, with a {@link ChunkStub} a chunk. */
final class StubFile {
  private StubFile() {}

  /** Checks every chunk of the segment on the way. The folder must be synced afterwards. */
  static void write(Path segment, long id, Path stub) {
    Path temporary = Disk.temporary(stub);
    ChunkFileWriter writer = new ChunkFileWriter(temporary, FileKind.STUB, id);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment content = Disk.map(segment, arena);
      for (ChunkDirectory group : ChunkDirectory.groups(segment, content, FileKind.SEGMENT, id)) {
        group.blocks().forEach(block -> add(block, content, writer));
      }
      var _ = writer.finish(_ -> Map.of());
      writer.syncAndClose();
      Disk.rename(temporary, stub);
    } finally {
      writer.discard();
    }
  }

  private static void add(ChunkDirectory block, MemorySegment content, ChunkFileWriter writer) {
    BlockHeader header = BlockHeader.read(block.header());
    Map<ChunkKey, byte[]> stubs = new HashMap<>();
    for (ChunkKey key : block.keys()) {
      MemorySegment chunk = Objects.requireNonNull(block.chunk(key));
      stubs.put(
          key,
          ChunkStub.write(
              chunk.address() - content.address(),
              chunk,
              header.rows(),
              header.holdsAddresses(key.fieldId())));
    }
    writer.add(header, stubs);
  }
}
