package io.hdstore.adapters.pgwire;

import java.io.IOException;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Cuts a client's bytes into messages. */
final class MessageReader {
  /** The most that a client may send in one message before it has logged in. */
  private static final int STARTUP_BYTES = 10_000;

  private static final String KNOWN_TYPES = "QPBDECHSXFdcf";

  private final ClientSocket socket;
  private final int maxBytes;
  private @Nullable Message peeked;
  private int refusedBytes;

  MessageReader(ClientSocket socket, int maxBytes) {
    this.socket = socket;
    this.maxBytes = maxBytes;
  }

  /** A connection's first messages, which have no type. */
  Message nextStartup() throws IOException {
    return new Message('\0', readSmallBody());
  }

  Message nextPassword() throws IOException {
    if (socket.read(1)[0] != 'p') {
      throw WireError.protocol("The client sent something else when asked for its password");
    }
    return new Message('p', readSmallBody());
  }

  /** The next message. After a failure here, the start of the one after it is unknown. */
  Message next() throws IOException {
    Message message = peeked == null ? read() : peeked;
    peeked = null;
    return message;
  }

  /** The message that {@link #next()} will give, if it has begun to arrive. */
  @Nullable Message peek() throws IOException {
    if (peeked == null && socket.hasInput()) {
      try {
        peeked = read();
      } catch (WireError unreadable) {
        throw new IOException(unreadable);
      }
    }
    return peeked;
  }

  private Message read() throws IOException {
    socket.skip(refusedBytes);
    refusedBytes = 0;
    ByteBuffer header = ByteBuffer.wrap(socket.read(5));
    char type = (char) (header.get() & 0xff);
    int length = header.getInt();
    if (KNOWN_TYPES.indexOf(type) < 0) {
      throw WireError.protocol("Unknown message type " + (int) type);
    }
    if (length < 4) {
      throw WireError.protocol("Message '" + type + "' has the impossible length " + length);
    }
    if (length - 4 > maxBytes) {
      refusedBytes = length - 4;
      return Message.refused(
          type,
          new WireError(
              WireError.LIMIT_EXCEEDED,
              "The message has " + refusedBytes + " bytes, and the limit is " + maxBytes));
    }
    return new Message(type, socket.read(length - 4));
  }

  private byte[] readSmallBody() throws IOException {
    int length = ByteBuffer.wrap(socket.read(4)).getInt();
    if (length < 4 || length > STARTUP_BYTES) {
      throw WireError.protocol(
          "This port speaks PostgreSQL's protocol, where a startup message has 4 to "
              + STARTUP_BYTES
              + " bytes");
    }
    return socket.read(length - 4);
  }
}
