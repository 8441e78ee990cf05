package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.function.UnaryOperator;

/**
 * The layout of DuckDB's {@code BIGNUM} inside a string. Every bit of a negative one is inverted.
 *
 * <pre>
 * | 1 (1 bit) | length (23 bits) | the magnitude, big-endian, in at least one byte |
 * </pre>
 */
final class BigNumbers {
  private static final int HEADER = 3;

  private BigNumbers() {}

  static Column.Bytes fromDigits(Column digits, int from, int size) {
    return convert(digits, from, size, text -> encode(new BigInteger(text.toString())));
  }

  static Column toDigits(Column numbers) {
    return convert(
        numbers, 0, numbers.size(), number -> Value.of(decode(number.bytes()).toString()));
  }

  private static Column.Bytes convert(
      Column column, int from, int size, UnaryOperator<Value.Bytes> conversion) {
    ColumnBuilder converted = new ColumnBuilder(Kind.BYTES, size);
    for (int row = from; row < from + size; row++) {
      converted.add(
          Columns.value(column, Kind.BYTES, row) instanceof Value.Bytes value
              ? conversion.apply(value)
              : null);
    }
    return (Column.Bytes) converted.build();
  }

  private static Value.Bytes encode(BigInteger number) {
    byte[] magnitude = number.abs().toByteArray();
    int length = Math.max(1, Math.ceilDiv(number.abs().bitLength(), 8));
    ByteBuffer bytes = ByteBuffer.allocate(HEADER + length);
    bytes.put((byte) (0x80 | (length >> 16))).putShort((short) length);
    bytes.put(magnitude, magnitude.length - length, length);
    return new Value.Bytes(number.signum() < 0 ? invert(bytes.array()) : bytes.array());
  }

  private static BigInteger decode(byte[] bytes) {
    boolean negative = bytes[0] >= 0;
    return new BigInteger(
        negative ? -1 : 1, negative ? invert(bytes) : bytes, HEADER, bytes.length - HEADER);
  }

  private static byte[] invert(byte[] bytes) {
    for (int i = 0; i < bytes.length; i++) {
      bytes[i] = (byte) ~bytes[i];
    }
    return bytes;
  }
}
