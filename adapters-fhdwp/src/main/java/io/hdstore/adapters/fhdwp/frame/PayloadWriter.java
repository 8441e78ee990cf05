package io.hdstore.adapters.fhdwp.frame;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** Builds a payload. Numbers are little-endian. */
public final class PayloadWriter {
  private ByteBuffer out;

  public PayloadWriter() {
    this(96);
  }

  public PayloadWriter(int expectedSize) {
    out = ByteBuffer.allocate(expectedSize).order(ByteOrder.LITTLE_ENDIAN);
  }

  public PayloadWriter putByte(int value) {
    room(1).put((byte) value);
    return this;
  }

  public PayloadWriter putFlag(boolean value) {
    return putByte(value ? 1 : 0);
  }

  /** Puts the position of the choice, in one byte. */
  public <T> PayloadWriter putOneOf(List<T> choices, T choice) {
    return putByte(choices.indexOf(choice));
  }

  public PayloadWriter putInt(int value) {
    room(4).putInt(value);
    return this;
  }

  public PayloadWriter putLong(long value) {
    room(8).putLong(value);
    return this;
  }

  public PayloadWriter putBytes(byte[] source, int from, int to) {
    room(to - from).put(source, from, to - from);
    return this;
  }

  /** Puts the length, then the bytes. */
  public PayloadWriter putSection(byte[] bytes) {
    return putInt(bytes.length).putBytes(bytes, 0, bytes.length);
  }

  public PayloadWriter putText(String text) {
    return putSection(text.getBytes(StandardCharsets.UTF_8));
  }

  /** Adds zeros for the caller to fill, and says where they start in {@link #array}. */
  public int claim(int length) {
    int start = room(length).position();
    out.position(start + length);
    return start;
  }

  /** The bytes so far. Adding more may replace the array. */
  public byte[] array() {
    return out.array();
  }

  public Frame frame(FrameType type, int stream) {
    if (out.position() > Frame.MAX_PAYLOAD) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "Cannot send %d bytes in one piece: an FHDWP frame holds %d, and at least one record"
              .formatted(out.position(), Frame.MAX_PAYLOAD));
    }
    return new Frame(type, stream, out.duplicate().flip());
  }

  private ByteBuffer room(int length) {
    if (out.remaining() < length) {
      int capacity = Math.max(Math.addExact(out.position(), length), 2 * out.capacity());
      out = ByteBuffer.allocate(capacity).order(ByteOrder.LITTLE_ENDIAN).put(out.flip());
    }
    return out;
  }
}
