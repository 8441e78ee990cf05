package io.hdstore.adapters.pgwire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One message from a client, read field by field. A field that is not there is an error. */
final class Message {
  private final char type;
  private final ByteBuffer body;
  private final @Nullable WireError refusal;

  Message(char type, byte[] body) {
    this(type, body, null);
  }

  private Message(char type, byte[] body, @Nullable WireError refusal) {
    this.type = type;
    this.body = ByteBuffer.wrap(body);
    this.refusal = refusal;
  }

  /** A message whose body was left unread, and which fails when somebody asks for it. */
  static Message refused(char type, WireError reason) {
    return new Message(type, new byte[0], reason);
  }

  char type() {
    return type;
  }

  int size() {
    return body.limit();
  }

  char character() {
    return (char) (need(1).get() & 0xff);
  }

  /** An unsigned 16-bit number. */
  int count() {
    return need(2).getChar();
  }

  int int32() {
    return need(4).getInt();
  }

  byte[] bytes(int length) {
    int start = need(length).position();
    body.position(start + length);
    return Arrays.copyOfRange(body.array(), start, start + length);
  }

  /** The rest of the message as text. */
  String rest() {
    return decode(bytes(body.remaining()));
  }

  /** Text that ends with a zero byte. */
  String string() {
    int length = 0;
    while (need(length + 1).get(body.position() + length) != 0) {
      length++;
    }
    String text = decode(bytes(length));
    body.get();
    return text;
  }

  /** Whether the next field is that string. Reads nothing. */
  boolean beginsWith(String text) {
    byte[] field = (text + '\0').getBytes(UTF_8);
    return field.length <= body.remaining()
        && body.slice(body.position(), field.length).equals(ByteBuffer.wrap(field));
  }

  /** Checks that no field is left over, as when a statement holds a zero byte. */
  void end() {
    if (need(0).hasRemaining()) {
      throw WireError.protocol(name() + " has " + body.remaining() + " bytes too many");
    }
  }

  static String decode(byte[] text) {
    try {
      return UTF_8.newDecoder().decode(ByteBuffer.wrap(text)).toString();
    } catch (CharacterCodingException malformed) {
      throw new WireError(
          WireError.INVALID_ENCODING, "The text is not valid UTF-8, which is the only encoding");
    }
  }

  private ByteBuffer need(int length) {
    if (refusal != null) {
      throw refusal;
    }
    if (length < 0 || length > body.remaining()) {
      throw WireError.protocol(name() + " ends before its fields do");
    }
    return body;
  }

  private String name() {
    return type == 0 ? "The startup message" : "Message '" + type + "'";
  }
}
