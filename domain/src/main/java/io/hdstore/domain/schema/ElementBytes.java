package io.hdstore.domain.schema;

import io.hdstore.domain.value.Value;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;

/** Reads and writes one element of an {@link ArrayOf}. */
final class ElementBytes {
  private ElementBytes() {}

  static void write(ValueType type, Value value, ByteBuffer out) {
    switch (value) {
      case Value.Whole whole -> writeNumber(whole.high(), whole.low(), type.width(), out);
      case Value.Address address -> writeNumber(address.high(), address.low(), type.width(), out);
      case Value.Real real when type == ValueType.FLOAT -> out.putFloat((float) real.value());
      case Value.Real real -> out.putDouble(real.value());
      case Value.Bytes(byte[] bytes) -> out.putInt(bytes.length).put(bytes);
    }
  }

  /**
   * @throws BufferUnderflowException if the element is cut short
   */
  static Value read(ValueType type, ByteBuffer in) {
    return switch (type) {
      case INT8 -> Value.of(in.get());
      case INT16 -> Value.of(in.getShort());
      case INT32 -> Value.of(in.getInt());
      case INT64, TIMESTAMP, DATETIME -> Value.of(in.getLong());
      case INT128 -> new Value.Whole(in.getLong(), in.getLong());
      case BOOLEAN, UINT8 -> Value.of(Byte.toUnsignedLong(in.get()));
      case UINT16 -> Value.of(Short.toUnsignedLong(in.getShort()));
      case UINT32 -> Value.of(Integer.toUnsignedLong(in.getInt()));
      case UINT64 -> new Value.Whole(0, in.getLong());
      case FLOAT -> Value.of(in.getFloat());
      case DOUBLE -> Value.of(in.getDouble());
      case IPV4 -> Value.Address.ipv4(Integer.toUnsignedLong(in.getInt()));
      case IPV6 -> new Value.Address(in.getLong(), in.getLong());
      case STRING, BYTES -> {
        int length = in.getInt();
        if (length < 0 || length > in.remaining()) {
          throw new BufferUnderflowException();
        }
        byte[] bytes = new byte[length];
        in.get(bytes);
        yield new Value.Bytes(bytes);
      }
    };
  }

  private static void writeNumber(long high, long low, int width, ByteBuffer out) {
    for (int i = width - 1; i >= 0; i--) {
      out.put((byte) ((i < Long.BYTES ? low : high) >>> (8 * (i % Long.BYTES))));
    }
  }
}
