package io.hdstore.adapters.pgwire;

import java.io.EOFException;
import java.io.IOException;
import java.net.InetAddress;
import java.net.StandardSocketOptions;
import java.nio.ByteBuffer;
import java.nio.channels.ByteChannel;
import java.nio.channels.SocketChannel;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.ReentrantLock;
import javax.net.ssl.SSLContext;
import tlschannel.HeapBufferAllocator;
import tlschannel.ServerTlsChannel;
import tlschannel.WouldBlockException;

/**
 * A client's socket. Its own thread reads and writes in blocking calls. While that thread is busy
 * with a query instead, a watcher reads ahead for it, which is the only way to see a socket close.
 */
final class ClientSocket implements AutoCloseable {
  private static final int READ_BYTES = 8 << 10;
  private static final int MOST_READ_AHEAD = 1 << 20;

  /** The JDK keeps a native buffer per thread that is as large as its largest write. */
  private static final int WRITE_BYTES = 256 << 10;

  private final SocketChannel channel;
  private final ReentrantLock inUse = new ReentrantLock();
  private ByteBuffer input = ByteBuffer.allocate(READ_BYTES).flip();
  private ByteChannel stream;
  private volatile long lastUse = System.nanoTime();
  private volatile boolean writing;

  ClientSocket(SocketChannel channel) {
    this.channel = channel;
    this.stream = channel;
  }

  void tune() throws IOException {
    channel.setOption(StandardSocketOptions.TCP_NODELAY, true);
    channel.setOption(StandardSocketOptions.SO_KEEPALIVE, true);
  }

  /** Agrees to a request for TLS. The handshake comes with the next read. */
  void startTls(SSLContext context) throws IOException {
    // Bytes that came in the clear must not pass for part of the encrypted stream.
    if (hasInput()) {
      throw WireError.protocol("The client sent more before its request for TLS was answered");
    }
    write(new byte[] {'S'}, 1);
    stream =
        ServerTlsChannel.newBuilder(channel, context)
            .withReleaseBuffers(false)
            .withEncryptedBufferAllocator(new HeapBufferAllocator())
            .build();
  }

  InetAddress peer() {
    return channel.socket().getInetAddress();
  }

  boolean isEncrypted() {
    return stream instanceof ServerTlsChannel;
  }

  /** Reads exactly so many bytes. Memory is taken as they arrive, not as they are announced. */
  byte[] read(int length) throws IOException {
    byte[] bytes = new byte[Math.min(length, READ_BYTES)];
    inUse.lock();
    try {
      for (int filled = 0; filled < length; ) {
        fillIfEmpty();
        if (filled == bytes.length) {
          bytes = Arrays.copyOf(bytes, (int) Math.min(length, 2L * filled));
        }
        int count = Math.min(input.remaining(), bytes.length - filled);
        input.get(bytes, filled, count);
        filled += count;
      }
      return bytes;
    } finally {
      inUse.unlock();
    }
  }

  void skip(int length) throws IOException {
    for (int left = length; left > 0; left -= READ_BYTES) {
      read(Math.min(left, READ_BYTES));
    }
  }

  /** Whether bytes have been received that nobody has read yet. */
  boolean hasInput() {
    inUse.lock();
    try {
      return input.hasRemaining();
    } finally {
      inUse.unlock();
    }
  }

  void write(byte[] bytes, int length) throws IOException {
    inUse.lock();
    try {
      for (int sent = 0; sent < length; ) {
        lastUse = System.nanoTime();
        writing = true;
        sent += stream.write(ByteBuffer.wrap(bytes, sent, Math.min(length - sent, WRITE_BYTES)));
      }
    } finally {
      writing = false;
      inUse.unlock();
    }
  }

  /** Whether a write has been waiting for the client for longer than that. */
  boolean isStalled(Duration limit) {
    return writing && isUnusedFor(limit);
  }

  /** Whether the client has closed a socket that has lain unused for that long. Never blocks. */
  boolean isDeserted(Duration quiet) {
    if (!isUnusedFor(quiet) || !inUse.tryLock()) {
      return false;
    }
    try {
      channel.configureBlocking(false);
      int count;
      do {
        count = readAhead();
      } while (count > 0);
      channel.configureBlocking(true);
      return count < 0;
    } catch (IOException reset) {
      return true;
    } finally {
      inUse.unlock();
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException failure) {
      PostgresServer.LOG.log(System.Logger.Level.DEBUG, "Cannot close a client's socket", failure);
    }
  }

  private boolean isUnusedFor(Duration time) {
    return System.nanoTime() - lastUse > time.toNanos();
  }

  private void fillIfEmpty() throws IOException {
    if (!input.hasRemaining()) {
      if (readAhead() < 0) {
        throw new EOFException("The client closed the connection");
      }
      lastUse = System.nanoTime();
    }
  }

  private int readAhead() throws IOException {
    if (input.remaining() == input.capacity() && input.capacity() < MOST_READ_AHEAD) {
      input = ByteBuffer.allocate(2 * input.capacity()).put(input).flip();
    }
    try {
      return stream.read(input.compact());
    } catch (WouldBlockException nothingYet) {
      return 0;
    } finally {
      input.flip();
    }
  }
}
