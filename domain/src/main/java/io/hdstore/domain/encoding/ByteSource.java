package io.hdstore.domain.encoding;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.value.Value;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.ByteOrder;

/** Reads, in order, what a {@link ByteSink} wrote. */
public final class ByteSource {
  public static final ValueLayout.OfLong LONG =
      ValueLayout.JAVA_LONG_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);
  public static final ValueLayout.OfInt INT =
      ValueLayout.JAVA_INT_UNALIGNED.withOrder(ByteOrder.LITTLE_ENDIAN);

  static final int WHOLE = 0;
  static final int REAL = 1;
  static final int ADDRESS = 2;
  static final int BYTES = 3;

  private final MemorySegment bytes;
  private long position;

  public ByteSource(MemorySegment bytes) {
    this.bytes = bytes;
  }

  public int readByte() {
    return bytes.get(ValueLayout.JAVA_BYTE, position++) & 0xff;
  }

  public int readInt() {
    position += 4;
    return bytes.get(INT, position - 4);
  }

  public long readLong() {
    position += 8;
    return bytes.get(LONG, position - 8);
  }

  public int readCount() {
    return Math.toIntExact(readUnsigned());
  }

  /** The count of the items that follow. Each takes a byte at least, so it may size an array. */
  public int readItemCount() {
    return checkStored(readUnsigned(), bytes.byteSize() - position, "a count of items");
  }

  /** A stored number that will size an array or a loop, and so must be from 0 to a limit. */
  public static int checkStored(long number, long limit, String what) {
    if (number < 0 || number > limit) {
      throw new HdException(
          ErrorCode.DAMAGED_FILE,
          "Stored data has %s of %d, and not 0 to %d".formatted(what, number, limit));
    }
    return Math.toIntExact(number);
  }

  public MemorySegment readSection() {
    int length = readCount();
    position += length;
    return bytes.asSlice(position - length, length);
  }

  public MemorySegment rest() {
    return bytes.asSlice(position);
  }

  public Value readValue() {
    int kind = readByte();
    return switch (kind) {
      case WHOLE -> {
        long high = readUnsigned();
        long zigzag = readUnsigned();
        long low = (zigzag >>> 1) ^ -(zigzag & 1);
        yield new Value.Whole(high ^ (low >> 63), low);
      }
      case REAL -> Value.of(Double.longBitsToDouble(readLong()));
      case ADDRESS -> new Value.Address(readUnsigned(), readUnsigned());
      case BYTES -> new Value.Bytes(readSection().toArray(ValueLayout.JAVA_BYTE));
      default -> throw new HdException(ErrorCode.DAMAGED_FILE, "Unknown kind of value: " + kind);
    };
  }

  private long readUnsigned() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      int next = readByte();
      value |= (next & 0x7fL) << shift;
      if (next < 0x80) {
        return value;
      }
    }
  }
}
