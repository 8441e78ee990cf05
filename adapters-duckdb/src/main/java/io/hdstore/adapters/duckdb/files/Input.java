package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.follow.Ending;
import io.hdstore.application.load.Bookmark;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.zip.GZIPInputStream;
import org.jspecify.annotations.Nullable;

/** The bytes of an open file, unpacked if it is gzipped. */
final class Input implements AutoCloseable {
  private static final int BUFFER = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private static final byte[] BYTE_ORDER_MARK = "\ufeff".getBytes(StandardCharsets.UTF_8);

  private final Path file;
  private final OpenedBytes bytes;
  private final boolean gzipped;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private InputStream stream;
  private Ending ending;
  private int textStart;
  private boolean packingIsCut;
  private boolean exhausted;

  /**
   * @param size the length at which the ending was judged, or negative
   */
  Input(Path file, Ending ending, long size) throws IOException {
    this.file = file;
    FileChannel channel = FileChannel.open(file);
    try {
      this.bytes = new OpenedBytes(channel);
      this.ending = size < 0 || size == bytes.size() ? ending : Ending.OPEN;
      this.stream = new BufferedInputStream(bytes, BUFFER);
      this.gzipped = startsWith(GZIP);
      if (gzipped) {
        stream = new BufferedInputStream(new Unpacked(stream), BUFFER);
      }
      if (startsWith(BYTE_ORDER_MARK)) {
        textStart = BYTE_ORDER_MARK.length;
        stream.skipNBytes(textStart);
      }
    } catch (IOException | RuntimeException failure) {
      channel.close();
      throw failure;
    }
    own(stream);
  }

  /** The bytes after any byte order mark. */
  InputStream stream() {
    return stream;
  }

  /** The same, for a reader that must know whether a fault of its input lies at the very end. */
  InputStream watchedStream() {
    return new FilterInputStream(stream) {
      @Override
      public int read(byte[] into, int offset, int length) throws IOException {
        int count = in.read(into, offset, length);
        exhausted |= count < 0;
        return count;
      }
    };
  }

  /** Whether the watched stream has been asked for more than it has. */
  boolean isExhausted() {
    return exhausted;
  }

  Ending ending() {
    return ending;
  }

  /** Whether gzip data has broken off, so that more must follow whatever it gave. */
  boolean isPackingCut() {
    return packingIsCut;
  }

  /**
   * @param opening the offset in the stream after the first record, or 0
   */
  @Nullable Bookmark bookmark(long opening, long end) {
    return gzipped || opening <= 0
        ? null
        : new Bookmark(List.of(new Bookmark.Span(0, textStart + opening)), 1, textStart + end);
  }

  /** Up to this many of the next bytes, which stay to be read. */
  byte[] peek(int count) throws IOException {
    stream.mark(count);
    byte[] next = stream.readNBytes(count);
    stream.reset();
    return next;
  }

  boolean startsWith(byte[] prefix) throws IOException {
    return Arrays.equals(peek(prefix.length), prefix);
  }

  double fraction() {
    return bytes.fraction();
  }

  /** A file with the unpacked bytes, for formats that are read from their end. */
  Path seekable() throws IOException {
    if (!gzipped) {
      return file;
    }
    Path unpacked = scratch();
    Files.copy(stream, unpacked);
    return unpacked;
  }

  /** A name that is free for use until this input is closed, in a folder that only we can read. */
  Path scratch() throws IOException {
    Path folder = Files.createTempDirectory("hdstore-load");
    Path path = folder.resolve("data");
    own(() -> Files.delete(folder));
    own(() -> Files.deleteIfExists(path));
    return path;
  }

  /** Has the resource closed with this input, before those that came earlier. */
  <T extends AutoCloseable> T own(T resource) {
    resources.push(resource);
    return resource;
  }

  @Override
  public void close() {
    while (!resources.isEmpty()) {
      try {
        resources.pop().close();
      } catch (Exception failure) {
        // The load's outcome is settled by now, and a failure here must not hide it.
        System.getLogger(Input.class.getName())
            .log(System.Logger.Level.DEBUG, "Cannot release a resource of " + file, failure);
      }
    }
  }

  private final class Unpacked extends GZIPInputStream {
    Unpacked(InputStream packed) throws IOException {
      super(packed, BUFFER);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      try {
        return packingIsCut ? -1 : super.read(into, offset, length);
      } catch (EOFException cut) {
        if (!ending.mayCutPackedData()) {
          throw cut;
        }
        ending = Ending.OPEN;
        packingIsCut = true;
        return -1;
      }
    }
  }
}
