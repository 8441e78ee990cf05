package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** The chunks of one block in one mapped file. Each is verified the first time it is asked for. */
final class ChunkDirectory {
  private final Path file;
  private final MemorySegment content;
  private final MemorySegment header;
  private final long[] ranks;
  private final long[] positions;
  private final int[] lengths;
  private final int[] checksums;
  private final AtomicReferenceArray<@Nullable MemorySegment> verified;

  private ChunkDirectory(Path file, MemorySegment content, ByteSource footer) {
    this.file = file;
    this.content = content;
    header = footer.readSection();
    int count = footer.readCount();
    ranks = new long[count];
    positions = new long[count];
    lengths = new int[count];
    checksums = new int[count];
    verified = new AtomicReferenceArray<>(count);
    for (int i = 0; i < count; i++) {
      ranks[i] = rank(Frames.readKey(footer));
      positions[i] = footer.readLong();
      lengths[i] = footer.readInt();
      checksums[i] = footer.readInt();
    }
  }

  /** Maps a file that {@link ChunkFileWriter} wrote, and returns a directory for each block. */
  static List<ChunkDirectory> map(Path file, FileKind kind, long id, Arena arena) {
    MemorySegment content = Disk.map(file, arena);
    kind.checkHeader(file, content, id);
    long footerEnd = content.byteSize() - Long.BYTES;
    long footerStart = content.get(ByteSource.LONG, footerEnd);
    MemorySegment payload = Frames.payloadAt(content, footerStart);
    if (payload == null || footerStart + Frames.OVERHEAD + payload.byteSize() != footerEnd) {
      throw Disk.damaged(file, "its footer is damaged, or the file is cut short");
    }
    List<ChunkDirectory> blocks = new ArrayList<>();
    for (ByteSource footer = new ByteSource(payload); footer.rest().byteSize() > 0; ) {
      blocks.add(new ChunkDirectory(file, content, footer));
    }
    return blocks;
  }

  /** The order of chunks in a file. */
  @SuppressWarnings("EnumOrdinal") // The order of roles is part of the file format.
  static long rank(ChunkKey key) {
    return (long) key.role().ordinal() << 32 | Integer.toUnsignedLong(key.fieldId());
  }

  BlockHeader readHeader() {
    return BlockHeader.read(header);
  }

  @Nullable MemorySegment chunk(ChunkKey key) {
    int slot = Arrays.binarySearch(ranks, rank(key));
    if (slot < 0) {
      return null;
    }
    MemorySegment chunk = verified.get(slot);
    return chunk != null ? chunk : verify(slot);
  }

  private MemorySegment verify(int slot) {
    MemorySegment chunk = content.asSlice(positions[slot], lengths[slot]);
    int actual = Frames.checksum(chunk);
    if (actual != checksums[slot]) {
      throw Disk.damaged(
          file,
          "the chunk at byte %d has the checksum %08x, and should have %08x"
              .formatted(positions[slot], actual, checksums[slot]));
    }
    verified.set(slot, chunk);
    return chunk;
  }
}
