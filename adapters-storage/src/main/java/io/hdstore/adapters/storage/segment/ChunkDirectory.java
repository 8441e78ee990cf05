package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/**
 * The chunks of one block or group in a mapped file. Each is verified when it is first asked for.
 */
final class ChunkDirectory implements Chunks {
  /** The chunk of a group that lists its blocks. */
  static final ChunkKey BLOCKS = new ChunkKey(ChunkKey.Role.DATA, -1);

  private final Path file;
  private final MemorySegment content;
  private final MemorySegment header;
  private final long[] ranks;
  private final long[] positions;
  private final int[] lengths;
  private final int[] checksums;
  private final AtomicReferenceArray<@Nullable MemorySegment> verified;
  private volatile @Nullable List<ChunkDirectory> blocks;

  private ChunkDirectory(Path file, MemorySegment content, ByteSource footer) {
    this.file = file;
    this.content = content;
    header = footer.readSection();
    int count = footer.readItemCount();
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

  /** The directory of each group in a file that {@link ChunkFileWriter} wrote. */
  static List<ChunkDirectory> groups(Path file, MemorySegment content, FileKind kind, long id) {
    kind.checkHeader(file, content, id);
    long footerEnd = content.byteSize() - Long.BYTES;
    long footerStart = content.get(ByteSource.LONG, footerEnd);
    MemorySegment payload = Frames.payloadAt(content, footerStart);
    if (payload == null || footerStart + Frames.OVERHEAD + payload.byteSize() != footerEnd) {
      throw Disk.damaged(file, "its footer is damaged, or the file is cut short");
    }
    return list(file, content, payload);
  }

  private static List<ChunkDirectory> list(
      Path file, MemorySegment content, MemorySegment entries) {
    List<ChunkDirectory> all = new ArrayList<>();
    for (ByteSource source = new ByteSource(entries); source.rest().byteSize() > 0; ) {
      all.add(new ChunkDirectory(file, content, source));
    }
    return all;
  }

  /** The order of chunks in a file. */
  @SuppressWarnings("EnumOrdinal") // The order of roles is part of the file format.
  static long rank(ChunkKey key) {
    return (long) key.role().ordinal() << 32 | Integer.toUnsignedLong(key.fieldId());
  }

  MemorySegment header() {
    return header;
  }

  /** The directories of a group's blocks. */
  List<ChunkDirectory> blocks() {
    List<ChunkDirectory> known = blocks;
    if (known == null) {
      known = list(file, content, Objects.requireNonNull(chunk(BLOCKS)));
      blocks = known;
    }
    return known;
  }

  void verifyAll() {
    for (int slot = 0; slot < ranks.length; slot++) {
      var _ = verify(slot);
      for (long at = positions[slot] + lengths[slot]; at % ChunkFileWriter.ALIGNMENT != 0; at++) {
        if (content.get(ValueLayout.JAVA_BYTE, at) != 0) {
          throw Disk.damaged(file, "the padding at byte " + at + " is not zero");
        }
      }
    }
  }

  @Override
  public Map<ChunkKey, byte[]> copy() {
    Map<ChunkKey, byte[]> chunks = new HashMap<>();
    List<ChunkKey> keys = keys();
    for (int slot = 0; slot < ranks.length; slot++) {
      chunks.put(keys.get(slot), verify(slot).toArray(ValueLayout.JAVA_BYTE));
    }
    return chunks;
  }

  @SuppressWarnings("EnumOrdinal")
  List<ChunkKey> keys() {
    return Arrays.stream(ranks)
        .mapToObj(rank -> new ChunkKey(ChunkKey.Role.values()[(int) (rank >> 32)], (int) rank))
        .toList();
  }

  @Override
  public @Nullable MemorySegment chunk(ChunkKey key) {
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
