package io.hdstore.adapters.duckdb.traces;

import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.zip.CRC32;
import java.util.zip.DataFormatException;
import java.util.zip.Inflater;
import java.util.zip.ZipException;
import org.jspecify.annotations.Nullable;

/** A trace file's bytes, unpacked if it is gzipped, and without the zeros that a crash leaves. */
final class TraceBytes implements AutoCloseable {
  private static final int BUFFER = 1 << 16;
  private static final int GZIP_MAGIC = 0x8b1f;
  private static final int DEFLATE = 8;
  private static final int HAS_CHECKSUM = 2;
  private static final int HAS_EXTRA = 4;
  private static final int HAS_NAME = 8;
  private static final int HAS_COMMENT = 16;

  private final FileChannel channel;
  private final ByteBuffer input = ByteBuffer.allocate(BUFFER).limit(0);
  private final CRC32 checksum = new CRC32();
  private final long size;

  /** Where the last zeros begin. Inflated, they could repeat earlier text as events. */
  private final long end;

  /** GZIPInputStream will not do: it takes a damaged later member for the end of the file. */
  private final @Nullable Inflater inflater;

  private long position;
  private boolean inMember;
  private boolean cutOff;

  TraceBytes(Path file) throws IOException {
    channel = FileChannel.open(file);
    try {
      size = channel.size();
      end = endOfData();
      boolean gzipped = fill() && input.get(0) == (byte) GZIP_MAGIC;
      inflater = gzipped ? new Inflater(true) : null;
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
  }

  /**
   * Reads at least one byte, or gives -1 at the end.
   *
   * @throws ZipException if the gzip data is damaged
   */
  int read(byte[] into, int at, int length) throws IOException {
    if (inflater != null) {
      return inflate(inflater, into, at, length);
    }
    if (!fill()) {
      cutOff = end < size;
      return -1;
    }
    int count = Math.min(length, input.remaining());
    input.get(into, at, count);
    return count;
  }

  /** Whether the bytes, now all read, ended in zeros or inside a gzip member. */
  boolean wasCutOff() {
    return cutOff;
  }

  boolean isGzipped() {
    return inflater != null;
  }

  double fraction() {
    return (double) position / Math.max(1, end);
  }

  @Override
  public void close() throws IOException {
    if (inflater != null) {
      inflater.end();
    }
    channel.close();
  }

  private int inflate(Inflater inflater, byte[] into, int at, int length) throws IOException {
    try {
      while (!cutOff && (inMember || fill())) {
        if (!inMember) {
          skipHeader();
          inflater.reset();
          checksum.reset();
          inMember = true;
        }
        boolean hasInput = fill();
        inflater.setInput(input);
        int count = inflater.inflate(into, at, length);
        if (count > 0) {
          checksum.update(into, at, count);
          return count;
        } else if (inflater.finished()) {
          checkTrailer(inflater.getBytesWritten());
          inMember = false;
        } else if (!hasInput) {
          // An empty member ends in nine zeros.
          cutOff = inflater.getBytesWritten() > 0 || size - end != 9;
          inMember = false;
        }
      }
    } catch (EOFException early) {
      cutOff = true;
    } catch (DataFormatException damage) {
      throw new ZipException(damage.getMessage());
    }
    return -1;
  }

  private void skipHeader() throws IOException {
    long start = position - input.remaining();
    if (number(1) != (GZIP_MAGIC & 0xff) || number(1) != GZIP_MAGIC >> 8 || number(1) != DEFLATE) {
      throw new ZipException("no member begins at byte " + start);
    }
    long flags = number(1);
    number(6);
    for (long left = (flags & HAS_EXTRA) == 0 ? 0 : number(2); left > 0; left--) {
      number(1);
    }
    for (int texts = Long.bitCount(flags & (HAS_NAME | HAS_COMMENT)); texts > 0; ) {
      texts -= number(1) == 0 ? 1 : 0;
    }
    number((flags & HAS_CHECKSUM) == 0 ? 0 : 2);
  }

  private void checkTrailer(long length) throws IOException {
    long expected = checksum.getValue() | length << 32;
    for (int i = 0; i < Long.BYTES; i++, expected >>>= 8) {
      // A small length ends in zeros, which may have been taken for a crash's.
      boolean amongZeros = expected == 0 && !fill() && size > end;
      if (!amongZeros && number(1) != (expected & 0xff)) {
        throw new ZipException("the checksum of the member that ends here is wrong");
      }
    }
  }

  private long number(int bytes) throws IOException {
    long number = 0;
    for (int i = 0; i < bytes; i++) {
      if (!fill()) {
        throw new EOFException();
      }
      number |= (input.get() & 0xffL) << (8 * i);
    }
    return number;
  }

  /** Says whether there is input. */
  private boolean fill() throws IOException {
    if (!input.hasRemaining() && position < end) {
      input.clear().limit((int) Math.min(BUFFER, end - position));
      position += Math.max(0, channel.read(input, position));
      input.flip();
    }
    return input.hasRemaining();
  }

  private long endOfData() throws IOException {
    for (long to = size; to > 0; to -= BUFFER) {
      long from = Math.max(0, to - BUFFER);
      ByteBuffer tail = ByteBuffer.allocate((int) (to - from));
      for (int i = channel.read(tail, from); i > 0; i--) {
        if (tail.get(i - 1) != 0) {
          return from + i;
        }
      }
    }
    return 0;
  }
}
