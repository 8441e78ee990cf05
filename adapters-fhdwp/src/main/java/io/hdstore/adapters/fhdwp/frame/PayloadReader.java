package io.hdstore.adapters.fhdwp.frame;

import io.hdstore.domain.error.HdException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/** Reads what a {@link PayloadWriter} wrote, and trusts no length that it finds. */
public final class PayloadReader {
  private final FrameType type;
  private final ByteBuffer in;

  PayloadReader(FrameType type, ByteBuffer payload) {
    this.type = type;
    this.in = payload.duplicate().order(ByteOrder.LITTLE_ENDIAN);
  }

  public int getByte() {
    return in.get(claim(1)) & 0xff;
  }

  public boolean getFlag() {
    return getOneOf(List.of(false, true), "flag");
  }

  /** The choice whose position the next byte gives. */
  public <T> T getOneOf(List<T> choices, String what) {
    int code = getByte();
    if (code >= choices.size()) {
      throw malformed("has an unknown " + what + ", " + code);
    }
    return choices.get(code);
  }

  public int getInt() {
    return in.getInt(claim(4));
  }

  /** Four bytes that count something, up to a limit. */
  public int getCount(int limit, String what) {
    long count = Integer.toUnsignedLong(getInt());
    if (count > limit) {
      throw malformed("has %d %s, and the limit is %d".formatted(count, what, limit));
    }
    return (int) count;
  }

  public long getLong() {
    return in.getLong(claim(8));
  }

  public byte[] getSection() {
    int start = claim(Integer.toUnsignedLong(getInt()));
    return Arrays.copyOfRange(array(), start, in.position());
  }

  public String getText() {
    try {
      return StandardCharsets.UTF_8.newDecoder().decode(ByteBuffer.wrap(getSection())).toString();
    } catch (CharacterCodingException _) {
      throw malformed("has text that is not UTF-8");
    }
  }

  /** Passes over bytes, and says where they start in {@link #array}. */
  public int claim(long length) {
    if (length > in.remaining()) {
      throw malformed("is cut short");
    }
    int start = in.position();
    in.position(start + (int) length);
    return start;
  }

  @SuppressWarnings("ByteBufferBackingArray") // A payload starts where its array does.
  public byte[] array() {
    return in.array();
  }

  public int remaining() {
    return in.remaining();
  }

  public void checkEnd() {
    if (in.hasRemaining()) {
      throw malformed("has " + in.remaining() + " bytes too many");
    }
  }

  public HdException malformed(String fault) {
    return Frame.malformed("a " + type + " frame " + fault);
  }
}
