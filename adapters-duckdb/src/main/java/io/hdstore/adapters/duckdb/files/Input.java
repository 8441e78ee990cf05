package io.hdstore.adapters.duckdb.files;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.zip.GZIPInputStream;

/** The bytes of an open file, unpacked if it is gzipped. */
final class Input implements AutoCloseable {
  private static final int BUFFER = 1 << 16;
  private static final byte[] GZIP = {0x1f, (byte) 0x8b};

  private final Path file;
  private final FileChannel channel;
  private final long size;
  private final boolean gzipped;
  private final Deque<AutoCloseable> resources = new ArrayDeque<>();
  private InputStream stream;

  Input(Path file) throws IOException {
    this.file = file;
    this.channel = FileChannel.open(file);
    this.stream = new BufferedInputStream(Channels.newInputStream(channel), BUFFER);
    try {
      this.size = channel.size();
      this.gzipped = startsWith(GZIP);
      if (gzipped) {
        stream = new BufferedInputStream(new GZIPInputStream(stream, BUFFER), BUFFER);
      }
    } catch (IOException failure) {
      channel.close();
      throw failure;
    }
    own(stream);
  }

  InputStream stream() {
    return stream;
  }

  /** Up to this many of the next bytes, which stay to be read. */
  byte[] peek(int count) throws IOException {
    stream.mark(count);
    byte[] bytes = stream.readNBytes(count);
    stream.reset();
    return bytes;
  }

  boolean startsWith(byte[] prefix) throws IOException {
    return Arrays.equals(peek(prefix.length), prefix);
  }

  double fraction() {
    try {
      return Math.min(1, (double) channel.position() / Math.max(1, size));
    } catch (IOException failure) {
      throw Refusals.unreadable(failure);
    }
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
}
