package io.hdstore.adapters.duckdb.traces;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import org.jspecify.annotations.Nullable;

/** Keeps a trace's packed pieces in a temporary file, so that the trace is parsed only once. */
final class Spool implements AutoCloseable {
  private final FileChannel channel;
  private final DataOutputStream out;
  private final DataInputStream in;
  private long unread;
  private boolean reading;

  Spool() throws IOException {
    channel =
        FileChannel.open(
            Files.createTempFile("hdstore-trace", ""),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    out = new DataOutputStream(Channels.newOutputStream(channel));
    in = new DataInputStream(Channels.newInputStream(channel));
  }

  void add(byte[] piece) throws IOException {
    out.writeInt(piece.length);
    out.write(piece);
    unread++;
  }

  /** The pieces in turn, and then null. None can be added after the first call. */
  byte @Nullable [] next() throws IOException {
    if (!reading) {
      channel.position(0);
      reading = true;
    }
    if (unread == 0) {
      return null;
    }
    unread--;
    byte[] piece = new byte[in.readInt()];
    in.readFully(piece);
    return piece;
  }

  @Override
  public void close() throws IOException {
    channel.close();
  }
}
