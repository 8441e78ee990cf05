package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.file.OpenFile;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.encoding.ByteSink;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntFunction;

/**
 * Writes a segment file or a side file.
 *
 * <pre>
 * file   = header, chunks on multiples of 8, footer frame, the footer's position (8 bytes)
 * footer = an entry for each group of blocks; one of its chunks has an entry for each block
 * entry  = its header (empty in a side file), the count of chunks,
 *          and for each chunk its key, position (8), length (4) and CRC32C (4)
 * </pre>
 */
final class ChunkFileWriter {
  static final int ALIGNMENT = 8;

  static final int MAX_GROUP_BLOCKS = 32;

  private final Path file;
  private final FileKind kind;
  private final OpenFile opened;
  private final OutputStream out;
  private final List<BlockHeader> headers = new ArrayList<>();
  private final List<byte[]> entries = new ArrayList<>();
  private long size;

  ChunkFileWriter(Path file, FileKind kind, long id) {
    this.file = file;
    this.kind = kind;
    try {
      opened = OpenFile.empty(file);
    } catch (IOException e) {
      throw Disk.failed("create", file, e);
    }
    out = new BufferedOutputStream(opened.stream(), 16 << 10);
    write(kind.header(id));
  }

  /** Adds those of a block's chunks that belong in this kind of file. */
  void add(BlockHeader header, Map<ChunkKey, byte[]> chunks) {
    Map<ChunkKey, byte[]> own = new HashMap<>(chunks);
    own.keySet().removeIf(key -> key.isDerived() != (kind == FileKind.SIDE));
    ByteSink entry = new ByteSink(1024);
    writeChunks(header.toBytes(), own, entry);
    headers.add(header);
    entries.add(entry.toBytes());
  }

  /**
   * Ends the file, and returns its size.
   *
   * @param indexes the further chunks of the group with this number
   */
  long finish(IntFunction<Map<ChunkKey, byte[]>> indexes) {
    ByteSink footer = new ByteSink(4096);
    int groups = Math.ceilDiv(entries.size(), MAX_GROUP_BLOCKS);
    for (int group = 0; group < groups; group++) {
      int from = group * entries.size() / groups;
      int to = (group + 1) * entries.size() / groups;
      ByteSink header = new ByteSink(256);
      header.writeCount(to - from);
      header.writeSection(BlockHeader.spanning(headers.subList(from, to)).toBytes());
      ByteSink blocks = new ByteSink(4096);
      entries.subList(from, to).forEach(entry -> blocks.writeBytes(entry, 0, entry.length));
      Map<ChunkKey, byte[]> chunks = new HashMap<>(indexes.apply(group));
      chunks.put(ChunkDirectory.BLOCKS, blocks.toBytes());
      writeChunks(header.toBytes(), chunks, footer);
    }
    ByteSink position = new ByteSink(Long.BYTES);
    position.writeLong(size);
    write(Frames.frame(footer));
    write(position.toBytes());
    Disk.attempt("write", file, out::flush);
    return size;
  }

  void syncAndClose() {
    try (opened) {
      opened.sync();
    } catch (IOException e) {
      throw Disk.failed("sync", file, e);
    }
  }

  void discard() {
    Disk.delete(file);
    try {
      opened.close();
    } catch (IOException ignored) {
      // Nothing depends on the content of a deleted file.
    }
  }

  private void writeChunks(byte[] header, Map<ChunkKey, byte[]> chunks, ByteSink entry) {
    entry.writeSection(kind == FileKind.SIDE ? new byte[0] : header);
    entry.writeCount(chunks.size());
    for (ChunkKey key :
        chunks.keySet().stream().sorted(Comparator.comparingLong(ChunkDirectory::rank)).toList()) {
      byte[] chunk = Objects.requireNonNull(chunks.get(key));
      Frames.writeKey(entry, key);
      entry.writeLong(size);
      entry.writeInt(chunk.length);
      entry.writeInt(Frames.checksum(MemorySegment.ofArray(chunk)));
      write(chunk);
      write(new byte[(int) (-size & (ALIGNMENT - 1))]);
    }
  }

  private void write(byte[] bytes) {
    Disk.attempt("write", file, () -> out.write(bytes));
    size += bytes.length;
  }
}
