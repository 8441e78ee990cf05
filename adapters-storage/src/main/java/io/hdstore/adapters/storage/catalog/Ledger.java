package io.hdstore.adapters.storage.catalog;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.application.write.Write;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/**
 * The IDs of committed writes. Its file only grows, and the catalog says how much of it counts. The
 * ID of a write that is still in the log is durable there, and reaches the file with the flush.
 */
public final class Ledger {
  private final Path file;
  private final Map<Key, Long> records = new ConcurrentHashMap<>();
  private final Map<Key, CompletableFuture<Boolean>> committing = new ConcurrentHashMap<>();
  private long unreadBytes;

  public record Key(String datasetId, String writeId) {}

  public record Entry(Key key, long records) {}

  /** The file is read when an ID is first looked up, so a process that only queries never does. */
  public Ledger(Path folder, long committedBytes) {
    this.file = folder.resolve("hdstore.ledger");
    this.unreadBytes = committedBytes;
  }

  public OptionalLong find(Key key) {
    readFile();
    Long count = records.get(key);
    return count == null ? OptionalLong.empty() : OptionalLong.of(count);
  }

  /** Notes a write that is durable and visible. */
  public void remember(Entry entry) {
    records.put(entry.key(), entry.records());
  }

  /** Runs the commit unless the ID is known. A rival with the same ID waits for the outcome. */
  public Write.Receipt commitOnce(Entry entry, Runnable commit) {
    Key key = entry.key();
    CompletableFuture<Boolean> turn = new CompletableFuture<>();
    for (var rival = committing.putIfAbsent(key, turn);
        rival != null;
        rival = committing.putIfAbsent(key, turn)) {
      rival.join();
    }
    try {
      OptionalLong earlier = find(key);
      if (earlier.isPresent()) {
        return new Write.Receipt(earlier.getAsLong(), true);
      }
      commit.run();
      remember(entry);
      return new Write.Receipt(entry.records(), false);
    } finally {
      committing.remove(key);
      turn.complete(true);
    }
  }

  /** Writes entries durably after the committed bytes, and returns the length to commit. */
  public long append(long committedBytes, List<Entry> entries) {
    if (entries.isEmpty()) {
      return committedBytes;
    }
    ByteSink sink = new ByteSink(256);
    for (Entry entry : entries) {
      Frames.writeText(sink, entry.key().datasetId());
      Frames.writeText(sink, entry.key().writeId());
      sink.writeLong(entry.records());
    }
    try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
      out.seek(committedBytes);
      if (committedBytes == 0) {
        Disk.syncFolder(file.resolveSibling("."));
        out.write(FileKind.LEDGER.header(0));
      }
      out.write(Frames.frame(sink));
      out.getFD().sync();
      return out.getFilePointer();
    } catch (IOException e) {
      throw Disk.failed("write", file, e);
    }
  }

  private synchronized void readFile() {
    if (unreadBytes == 0) {
      return;
    }
    MemorySegment content = Disk.read(file);
    FileKind.LEDGER.checkHeader(file, content, 0);
    for (long position = FileKind.HEADER_BYTES; position < unreadBytes; ) {
      MemorySegment payload = Frames.requirePayload(file, content, position);
      for (ByteSource source = new ByteSource(payload); source.rest().byteSize() > 0; ) {
        records.put(
            new Key(Frames.readText(source).intern(), Frames.readText(source)), source.readLong());
      }
      position += Frames.OVERHEAD + payload.byteSize();
    }
    unreadBytes = 0;
  }
}
