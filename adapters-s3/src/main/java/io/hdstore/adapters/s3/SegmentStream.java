package io.hdstore.adapters.s3;

import java.io.InputStream;
import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;

/** Reads mapped bytes, so that an upload needs no copy of them on the heap. */
final class SegmentStream extends InputStream {
  private final ByteBuffer bytes;

  SegmentStream(MemorySegment content) {
    bytes = content.asByteBuffer();
  }

  @Override
  public int read() {
    return bytes.hasRemaining() ? bytes.get() & 0xff : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = Math.min(length, bytes.remaining());
    bytes.get(into, offset, count);
    return count == 0 && length > 0 ? -1 : count;
  }
}
