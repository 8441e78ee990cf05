package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSink;
import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Writes a segment file or a side file.
 *
 * <pre>
 * file   = header, chunks on multiples of 8, footer frame, the footer's position (8 bytes)
 * footer = for each block: its header (empty in a side file), the count of chunks,
 *          and for each chunk its key, position (8), length (4) and CRC32C (4)
 * </pre>
 */
final class ChunkFileWriter {
  private static final int ALIGNMENT = 8;

  private final Path file;
  private final FileKind kind;
  private final FileOutputStream stream;
  private final OutputStream out;
  private final ByteSink footer = new ByteSink(4096);
  private long size;

  ChunkFileWriter(Path file, FileKind kind, long id) {
    this.file = file;
    this.kind = kind;
    try {
      stream = new FileOutputStream(file.toFile());
    } catch (IOException e) {
      throw Disk.failed("create", file, e);
    }
    out = new BufferedOutputStream(stream, 16 << 10);
    write(kind.header(id));
  }

  /** Adds those of a block's chunks that belong in this kind of file. */
  void add(BlockHeader header, Map<ChunkKey, byte[]> chunks) {
    boolean side = kind == FileKind.SIDE;
    List<ChunkKey> keys =
        chunks.keySet().stream()
            .filter(key -> key.isDerived() == side)
            .sorted(Comparator.comparingLong(ChunkDirectory::rank))
            .toList();
    footer.writeSection(side ? new byte[0] : header.toBytes());
    footer.writeCount(keys.size());
    for (ChunkKey key : keys) {
      byte[] chunk = Objects.requireNonNull(chunks.get(key));
      Frames.writeKey(footer, key);
      footer.writeLong(size);
      footer.writeInt(chunk.length);
      footer.writeInt(Frames.checksum(MemorySegment.ofArray(chunk)));
      write(chunk);
      write(new byte[(int) (-size & (ALIGNMENT - 1))]);
    }
  }

  void finish() {
    ByteSink position = new ByteSink(Long.BYTES);
    position.writeLong(size);
    write(Frames.frame(footer));
    write(position.toBytes());
    Disk.attempt("write", file, out::flush);
  }

  void syncAndClose() {
    try (stream) {
      stream.getFD().sync();
    } catch (IOException e) {
      throw Disk.failed("sync", file, e);
    }
  }

  void discard() {
    Disk.delete(file);
    try {
      stream.close();
    } catch (IOException ignored) {
      // Nothing depends on the content of a deleted file.
    }
  }

  private void write(byte[] bytes) {
    Disk.attempt("write", file, () -> out.write(bytes));
    size += bytes.length;
  }
}
