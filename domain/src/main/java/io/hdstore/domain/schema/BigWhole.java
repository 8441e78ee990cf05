package io.hdstore.domain.schema;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Locale;

/**
 * The integers that 128 signed bits cannot hold. Each is stored as its distance from the type's
 * least value, big-endian, so that its bytes sort as it does.
 */
public enum BigWhole implements Mapping {
  UINT128(16, false),
  INT256(32, true),
  UINT256(32, false);

  private final int width;
  private final BigInteger least;

  BigWhole(int width, boolean signed) {
    this.width = width;
    this.least = signed ? BigInteger.ONE.shiftLeft(8 * width - 1).negate() : BigInteger.ZERO;
  }

  /**
   * The stored form. For a number out of range, bytes that sort as it does but are never stored.
   */
  public Value.Bytes place(BigInteger number) {
    BigInteger distance = number.subtract(least);
    if (distance.signum() < 0 || distance.bitLength() > 8 * width) {
      byte[] outside = new byte[distance.signum() < 0 ? 0 : width + 1];
      Arrays.fill(outside, (byte) -1);
      return new Value.Bytes(outside);
    }
    // A leading one keeps the zeros in front.
    return new Value.Bytes(
        Arrays.copyOfRange(distance.setBit(8 * width).toByteArray(), 1, width + 1));
  }

  @Override
  public ValueType storedType() {
    return ValueType.BYTES;
  }

  @Override
  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  @Override
  public SqlType sqlType() {
    return SqlType.BIG_INTEGER;
  }

  @Override
  public int width() {
    return width;
  }

  @Override
  public boolean keepsOrder() {
    return true;
  }

  @Override
  public boolean holds(Value stored) {
    return ((Value.Bytes) stored).bytes().length == width;
  }

  @Override
  public Column show(Column stored) {
    return Texts.of(
        stored,
        Kind.BYTES,
        value -> new BigInteger(1, ((Value.Bytes) value).bytes()).add(least).toString());
  }

  @Override
  public String toString() {
    return label();
  }
}
