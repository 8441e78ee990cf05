package io.hdstore.adapters.fhdwp.frame;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import java.util.zip.CRC32C;

/**
 * One message. On the wire its payload follows this header, in which numbers are little-endian:
 *
 * <pre>
 * 0    2         3      4        8        12                  16                    20
 * "HD" | version | type | stream | length | CRC32C of payload | CRC32C of bytes 0-15 |
 * </pre>
 *
 * @param stream the write or the reading that it belongs to, or 0 for the connection
 * @param payload never changed, and read through {@link #reader}
 */
public record Frame(FrameType type, int stream, ByteBuffer payload) {
  public static final int MAX_PAYLOAD = 16 << 20;

  /** The limit for a peer that has not been admitted yet. */
  public static final int MAX_FIRST_PAYLOAD = 1 << 20;

  static final int HEADER_LENGTH = 20;

  private static final short MAGIC = 'H' | 'D' << 8;
  private static final int VERSION = 1;
  private static final int LEAST_COST = 256;

  /** A header that has passed its checks. */
  record Header(FrameType type, int stream, int length, int checksum) {
    static Header parse(byte[] bytes, int maxPayload) {
      ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
      if (in.getShort(0) != MAGIC) {
        throw malformed("it does not start with \"HD\"");
      }
      if (bytes[2] != VERSION) {
        throw malformed("it has version %d, and not %d".formatted(bytes[2] & 0xff, VERSION));
      }
      if (in.getInt(16) != crc(ByteBuffer.wrap(bytes, 0, 16))) {
        throw malformed("the checksum of its header is wrong");
      }
      long length = Integer.toUnsignedLong(in.getInt(8));
      if (length > maxPayload) {
        throw malformed("it has %d bytes, and the limit is %d".formatted(length, maxPayload));
      }
      return new Header(FrameType.of(bytes[3] & 0xff), in.getInt(4), (int) length, in.getInt(12));
    }

    Frame with(byte[] payload) {
      if (crc(ByteBuffer.wrap(payload)) != checksum) {
        throw malformed("the checksum of a " + type + " frame's payload is wrong");
      }
      return new Frame(type, stream, ByteBuffer.wrap(payload));
    }
  }

  public static Frame empty(FrameType type, int stream) {
    return new Frame(type, stream, ByteBuffer.allocate(0));
  }

  public static Frame credit(int stream, int bytes) {
    return new PayloadWriter().putInt(bytes).frame(FrameType.CREDIT, stream);
  }

  public static HdException malformed(String reason) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot read an FHDWP frame: " + reason);
  }

  public HdException unexpected() {
    return malformed(
        "no %s frame is expected on stream %s".formatted(type, Integer.toUnsignedString(stream)));
  }

  public PayloadReader reader() {
    return new PayloadReader(type, payload);
  }

  /** The credit that it uses. A tiny frame costs more than its bytes, as it does in a queue. */
  public int cost() {
    return Math.max(LEAST_COST, payload.remaining());
  }

  /** The header and the payload, as they are sent. */
  public List<ByteBuffer> bytes() {
    ByteBuffer header = ByteBuffer.allocate(HEADER_LENGTH).order(ByteOrder.LITTLE_ENDIAN);
    header.putShort(MAGIC).put((byte) VERSION).put((byte) type.code).putInt(stream);
    header.putInt(payload.remaining()).putInt(crc(payload.duplicate()));
    header.putInt(crc(header.duplicate().flip()));
    return List.of(header.flip().duplicate(), payload.duplicate());
  }

  private static int crc(ByteBuffer bytes) {
    CRC32C crc = new CRC32C();
    crc.update(bytes);
    return (int) crc.getValue();
  }
}
