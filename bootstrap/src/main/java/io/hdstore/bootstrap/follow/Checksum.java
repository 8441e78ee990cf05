package io.hdstore.bootstrap.follow;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.time.Duration;
import java.time.Instant;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Of a file's first bytes, up to the size that it had.
 *
 * @param cost how long it took to read them
 */
public record Checksum(long size, long value, Duration cost) {
  private static final Checksum OF_NOTHING = new Checksum(0, 0, Duration.ZERO);
  private static final int BUFFER = 1 << 16;

  /** Null if the file has shrunk. */
  static @Nullable Checksum of(FileState file) throws IOException {
    return OF_NOTHING.extendedTo(file);
  }

  /** Null if the file no longer begins with these bytes. */
  @Nullable Checksum extendedTo(FileState file) throws IOException {
    Instant began = Instant.now();
    CRC32C crc = new CRC32C();
    try (FileChannel in = FileChannel.open(file.path())) {
      return add(in, size, crc) && crc.getValue() == value && add(in, file.size(), crc)
          ? new Checksum(file.size(), crc.getValue(), Duration.between(began, Instant.now()))
          : null;
    }
  }

  private static boolean add(FileChannel in, long end, CRC32C crc) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(BUFFER);
    for (long left = end - in.position(); left > 0; left -= buffer.limit()) {
      if (in.read(buffer.clear().limit((int) Math.min(left, BUFFER))) < 0) {
        return false;
      }
      crc.update(buffer.flip());
    }
    return true;
  }
}
