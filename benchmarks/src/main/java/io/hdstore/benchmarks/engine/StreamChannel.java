package io.hdstore.benchmarks.engine;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;

/** A stream as a channel. The JDK's own reads 8 KB at a time, with a system call for each. */
final class StreamChannel implements ReadableByteChannel {
  private final InputStream in;
  private final byte[] step = new byte[128 << 10];
  private boolean open = true;

  StreamChannel(InputStream in) {
    this.in = in;
  }

  @Override
  public int read(ByteBuffer target) throws IOException {
    int count = in.read(step, 0, Math.min(step.length, target.remaining()));
    target.put(step, 0, Math.max(count, 0));
    return count;
  }

  @Override
  public boolean isOpen() {
    return open;
  }

  @Override
  public void close() throws IOException {
    open = false;
    in.close();
  }
}
