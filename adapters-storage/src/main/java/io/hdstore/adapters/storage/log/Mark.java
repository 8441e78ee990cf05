package io.hdstore.adapters.storage.log;

import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.adapters.storage.file.Frames;
import io.hdstore.adapters.storage.file.Tally;
import io.hdstore.domain.encoding.ByteSink;
import io.hdstore.domain.encoding.ByteSource;
import java.lang.foreign.MemorySegment;
import java.util.List;

/**
 * How far a log file has been synced, and whose records lie before that point. With the header it
 * fits one sector, so it is rewritten whole or not at all.
 *
 * @param number the file's, so that its records still count if its header is damaged
 */
record Mark(long number, long length, Tally tally) {
  /** Where the records begin. */
  static final int END = FileKind.HEADER_BYTES + Frames.OVERHEAD + 2 * Long.BYTES + Tally.BYTES;

  static Mark ofEmpty(long number) {
    return new Mark(number, END, Tally.EMPTY);
  }

  static Mark read(MemorySegment payload) {
    ByteSource source = new ByteSource(payload);
    return new Mark(source.readLong(), source.readLong(), Tally.read(source));
  }

  /** The mark after further records. */
  Mark plus(List<MemorySegment> payloads) {
    return new Mark(number, length + Frames.lengthOf(payloads), tally.plus(payloads));
  }

  byte[] toFrame() {
    ByteSink sink = new ByteSink(END);
    sink.writeLong(number);
    sink.writeLong(length);
    tally.write(sink);
    return Frames.frame(sink);
  }
}
