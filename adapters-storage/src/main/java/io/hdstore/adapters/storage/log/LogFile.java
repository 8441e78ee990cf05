package io.hdstore.adapters.storage.log;

import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.file.OpenFile;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * One file of the log: a header, the {@link Mark}, and a frame for each record.
 *
 * <p>The mark tells damage from a torn tail: a bad frame before it was acknowledged, and one after
 * it was not. It is written after each sync and becomes durable with the next, so it costs no sync
 * of its own.
 */
final class LogFile implements AutoCloseable {
  private final Path path;
  private final OpenFile file;
  private Mark mark;

  private LogFile(Path path, Mark mark) {
    this.path = path;
    this.mark = mark;
    try {
      file = OpenFile.of(path);
    } catch (IOException e) {
      throw Disk.failed("open", path, e);
    }
  }

  static Path path(Path folder, long number) {
    return folder.resolve(HexFormat.of().toHexDigits(number) + ".log");
  }

  static LogFile create(Path folder, long number) {
    Path path = path(folder, number);
    write(path, List.of());
    return new LogFile(path, Mark.ofEmpty(number));
  }

  /** Durably replaces the file by one with these records. */
  static void write(Path path, List<MemorySegment> payloads) {
    long number = WriteLog.numberOf(path);
    Stream<byte[]> start =
        Stream.of(FileKind.LOG.header(number), Mark.ofEmpty(number).plus(payloads).toFrame());
    Disk.replace(
        path, Stream.concat(start, payloads.stream().map(Frames::frame)).toArray(byte[][]::new));
    Disk.syncFolder(Objects.requireNonNull(path.getParent()));
  }

  /** Gives out the payload of each whole record, and cuts off a torn tail. */
  static LogFile recover(Path folder, long number, Consumer<MemorySegment> payloads) {
    Path path = path(folder, number);
    MemorySegment content = Disk.read(path);
    LogFile log = new LogFile(path, parse(path, content, number, payloads));
    if (content.byteSize() > markOf(path, content).length()) {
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

  /** Gives out the payload of each whole record, and returns the mark after the last one. */
  static Mark parse(
      Path path, MemorySegment content, long number, Consumer<MemorySegment> payloads) {
    FileKind.LOG.checkHeader(path, content, number);
    Mark mark = markOf(path, content);
    for (long end = Mark.END; end < mark.length(); ) {
      MemorySegment payload = Frames.requirePayload(path, content, end);
      payloads.accept(payload);
      end += Frames.OVERHEAD + payload.byteSize();
    }
    List<MemorySegment> tail = tail(content, mark.length());
    tail.forEach(payloads);
    return mark.plus(tail);
  }

  /** The records from a position up to the first that is not whole. */
  static List<MemorySegment> tail(MemorySegment content, long start) {
    List<MemorySegment> payloads = new ArrayList<>();
    long end = start;
    for (MemorySegment next; (next = Frames.payloadAt(content, end)) != null; ) {
      payloads.add(next);
      end += Frames.OVERHEAD + next.byteSize();
    }
    return payloads;
  }

  private static Mark markOf(Path path, MemorySegment content) {
    return Mark.read(Frames.requirePayload(path, content, FileKind.HEADER_BYTES));
  }

  long number() {
    return mark.number();
  }

  boolean isEmpty() {
    return mark.length() == Mark.END;
  }

  /** Makes the frames durable. After a failure, {@link #cutTail} takes them back. */
  void append(List<byte[]> frames) {
    try {
      long end = mark.length();
      for (byte[] frame : frames) {
        end = file.write(end, frame);
      }
      syncAndMark(mark.plus(frames.stream().map(Frames::payloadOf).toList()));
    } catch (IOException e) {
      throw Disk.failed("write", path, e);
    }
  }

  /** Removes everything after the last whole append, durably. */
  void cutTail() {
    try {
      file.truncate(mark.length());
      syncAndMark(mark);
    } catch (IOException e) {
      throw Disk.failed("repair", path, e);
    }
  }

  @Override
  public void close() {
    Disk.attempt("close", path, file::close);
  }

  private void syncAndMark(Mark next) throws IOException {
    file.sync();
    file.write(FileKind.HEADER_BYTES, next.toFrame());
    mark = next;
  }
}
