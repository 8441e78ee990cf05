package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.interchange.text.OutputBuffer;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Speaks the protocol byte by byte, to send what no driver would. */
final class RawClient implements AutoCloseable {
  private final Socket socket;
  private final DataInputStream in;
  private final ByteArrayOutputStream pending = new ByteArrayOutputStream();
  private final Map<Character, byte[]> lastBodies = new HashMap<>();

  RawClient(int port) throws IOException {
    socket = new Socket(InetAddress.getLoopbackAddress(), port);
    in = new DataInputStream(new BufferedInputStream(socket.getInputStream()));
  }

  static RawClient loggedIn(int port) throws IOException {
    RawClient client = new RawClient(port).startup(Startup.PROTOCOL, "user", "ann", "");
    assertThat(client.exchange()).endsWith("Z");
    return client;
  }

  /** Strings end with a zero byte, and a character is one byte. */
  static byte[] encode(Object... fields) {
    OutputBuffer out = new OutputBuffer();
    for (Object field : fields) {
      switch (field) {
        case String text -> out.put(text + '\0');
        case Character one -> out.put(one);
        case Short number -> out.putInt16(number);
        case Integer number -> out.putInt32(number);
        default -> out.put((byte[]) field);
      }
    }
    return Arrays.copyOf(out.array(), out.size());
  }

  RawClient raw(Object... fields) {
    pending.writeBytes(encode(fields));
    return this;
  }

  RawClient startup(Object... fields) {
    byte[] body = encode(fields);
    return raw(body.length + 4, body);
  }

  RawClient message(char type, Object... fields) {
    return raw(type).startup(fields);
  }

  RawClient parse(String name, String text) {
    return message('P', name, text, (short) 0);
  }

  RawClient bind(String portal, String statement) {
    return message('B', portal, statement, (short) 0, (short) 0, (short) 0);
  }

  RawClient send() throws IOException {
    pending.writeTo(socket.getOutputStream());
    pending.reset();
    return this;
  }

  String sync() throws IOException {
    return message('S').exchange();
  }

  String query(String text) throws IOException {
    return message('Q', text).exchange();
  }

  String exchange() throws IOException {
    return until('Z');
  }

  /**
   * Sends what is pending, and returns the types of the replies up to the given one. An error is
   * followed by its code in brackets, and a full stop stands for the end of the connection.
   */
  String until(char last) throws IOException {
    send();
    StringBuilder types = new StringBuilder();
    for (int type = in.read(); type >= 0; type = in.read()) {
      lastBodies.put((char) type, in.readNBytes(in.readInt() - 4));
      types.append((char) type);
      if (type == 'E') {
        types.append(text('E').replaceAll("(?s).*?\\|C(.{5}).*", "[$1]"));
      }
      if (type == last) {
        return types.toString();
      }
    }
    return types + ".";
  }

  char readByte() throws IOException {
    return (char) in.read();
  }

  ByteBuffer body(char type) {
    return ByteBuffer.wrap(lastBodies.get(type));
  }

  /** The last message of a type, with a bar for each zero byte. */
  String text(char type) {
    return new String(lastBodies.get(type), UTF_8).replace('\0', '|');
  }

  @Override
  public void close() throws IOException {
    socket.close();
  }
}
