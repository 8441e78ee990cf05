package io.hdstore.adapters.duckdb.files;

import io.hdstore.application.load.Refusal;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;

/**
 * The bytes that a file had when it was opened. It may grow meanwhile, but one that is emptied or
 * begun anew would join halves of different records, and is refused.
 */
final class OpenedBytes extends InputStream {
  private static final int START = 4096;

  private final FileChannel channel;
  private final long size;
  private final ByteBuffer start;
  private long position;

  OpenedBytes(FileChannel channel) throws IOException {
    this.channel = channel;
    this.size = channel.size();
    this.start = start();
  }

  long size() {
    return size;
  }

  double fraction() {
    return (double) position / Math.max(1, size);
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] bytes, int offset, int length) throws IOException {
    if (position == size) {
      return -1;
    }
    int count =
        channel.read(ByteBuffer.wrap(bytes, offset, Math.min(length, available())), position);
    position += count;
    if (count < 0 || (position == size && !start().equals(start))) {
      throw Refusal.changedWhileRead();
    }
    return count;
  }

  @Override
  public int available() {
    return (int) Math.min(Integer.MAX_VALUE, size - position);
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }

  private ByteBuffer start() throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate((int) Math.min(START, size));
    channel.read(bytes, 0);
    return bytes.flip();
  }
}
