package io.hdstore.adapters.storage.log;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.function.Consumer;

/**
 * One file of the log: a header, the mark, and a frame for each record.
 *
 * <p>The mark is a frame that holds a length up to which the file has been synced. It tells damage
 * from a torn tail: a bad frame before the mark was acknowledged, and one after it was not. It is
 * written after each sync and becomes durable with the next, so it costs no sync of its own.
 */
final class LogFile implements AutoCloseable {
  static final int EMPTY_BYTES = FileKind.HEADER_BYTES + Frames.OVERHEAD + Long.BYTES;

  private final Path path;
  private final long number;
  private final RandomAccessFile file;
  private long length = EMPTY_BYTES;

  private LogFile(Path path, long number) {
    this.path = path;
    this.number = number;
    try {
      file = new RandomAccessFile(path.toFile(), "rw");
    } catch (IOException e) {
      throw Disk.failed("open", path, e);
    }
  }

  static Path path(Path folder, long number) {
    return folder.resolve(HexFormat.of().toHexDigits(number) + ".log");
  }

  static LogFile create(Path folder, long number) {
    Path path = path(folder, number);
    Disk.replace(path, FileKind.LOG.header(number), mark(EMPTY_BYTES));
    Disk.syncFolder(folder);
    return new LogFile(path, number);
  }

  /** Gives out the payload of each whole record, and cuts off a torn tail. */
  static LogFile recover(Path folder, long number, Consumer<MemorySegment> payloads) {
    Path path = path(folder, number);
    MemorySegment content = Disk.read(path);
    long end = parse(path, content, number, payloads);
    LogFile log = new LogFile(path, number);
    log.length = end;
    if (content.byteSize() > markOf(path, content)) {
      try {
        // Records past the mark are about to be seen, so they must be durable now.
        log.cutTail();
      } catch (HdException e) {
        log.close();
        throw e;
      }
    }
    return log;
  }

  /** Gives out the payload of each whole record, and returns where the last one ends. */
  static long parse(
      Path path, MemorySegment content, long number, Consumer<MemorySegment> payloads) {
    FileKind.LOG.checkHeader(path, content, number);
    long mark = markOf(path, content);
    long end = EMPTY_BYTES;
    while (true) {
      MemorySegment payload =
          end < mark ? Frames.requirePayload(path, content, end) : Frames.payloadAt(content, end);
      if (payload == null) {
        return end;
      }
      payloads.accept(payload);
      end += Frames.OVERHEAD + payload.byteSize();
    }
  }

  private static long markOf(Path path, MemorySegment content) {
    return Frames.requirePayload(path, content, FileKind.HEADER_BYTES).get(ByteSource.LONG, 0);
  }

  long number() {
    return number;
  }

  boolean isEmpty() {
    return length == EMPTY_BYTES;
  }

  /** Makes the frames durable. After a failure, {@link #cutTail} takes them back. */
  void append(List<byte[]> frames) {
    try {
      file.seek(length);
      for (byte[] frame : frames) {
        file.write(frame);
      }
      length = syncAndMark(file.getFilePointer());
    } catch (IOException e) {
      throw Disk.failed("write", path, e);
    }
  }

  /** Removes everything after the last whole append, durably. */
  void cutTail() {
    try {
      file.setLength(length);
      syncAndMark(length);
    } catch (IOException e) {
      throw Disk.failed("repair", path, e);
    }
  }

  @Override
  public void close() {
    Disk.attempt("close", path, file::close);
  }

  private long syncAndMark(long end) throws IOException {
    file.getFD().sync();
    file.seek(FileKind.HEADER_BYTES);
    file.write(mark(end));
    return end;
  }

  private static byte[] mark(long length) {
    ByteSink sink = new ByteSink(Long.BYTES);
    sink.writeLong(length);
    return Frames.frame(sink);
  }
}
