package io.hdstore.domain.value;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * One value that is not null. Values of one kind are ordered as DuckDB orders them; comparing two
 * kinds is a programming error.
 */
public sealed interface Value extends Comparable<Value> {
  static Whole of(long value) {
    return new Whole(value >> 63, value);
  }

  static Real of(double value) {
    return new Real(value);
  }

  static Whole of(boolean value) {
    return of(value ? 1L : 0L);
  }

  static Bytes of(String text) {
    return new Bytes(text.getBytes(StandardCharsets.UTF_8));
  }

  /** A signed 128-bit integer. Booleans (0 and 1) and times are whole numbers too. */
  record Whole(long high, long low) implements Value {
    public static Whole of(BigInteger value) {
      if (value.bitLength() > 127) {
        throw new ArithmeticException(value + " does not fit 128 bits");
      }
      return new Whole(value.shiftRight(64).longValue(), value.longValue());
    }

    public boolean fitsLong() {
      return high == low >> 63;
    }

    /** The quotient, rounded only once. */
    public double dividedBy(long divisor) {
      return fitsLong() && low >= -(1L << 53) && low <= 1L << 53
          ? (double) low / (double) divisor
          : new BigDecimal(toBigInteger())
              .divide(BigDecimal.valueOf(divisor), MathContext.DECIMAL128)
              .doubleValue();
    }

    public BigInteger toBigInteger() {
      return fitsLong()
          ? BigInteger.valueOf(low)
          : new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array());
    }

    @Override
    public int compareTo(Value other) {
      Whole that = (Whole) other;
      return high != that.high
          ? Long.compare(high, that.high)
          : Long.compareUnsigned(low, that.low);
    }

    @Override
    public String toString() {
      return toBigInteger().toString();
    }
  }

  /** A floating-point number. NaN equals itself and is the greatest; the two zeros are equal. */
  record Real(double value) implements Value {
    @Override
    public int compareTo(Value other) {
      return Double.compare(value + 0.0, ((Real) other).value + 0.0);
    }

    @Override
    public String toString() {
      return Double.toString(value);
    }
  }

  /** An address of either family as an unsigned 128-bit number, with IPv4 mapped. */
  record Address(long high, long low) implements Value {
    /** The bits above an IPv4 address in the lower half: {@code ::ffff:0:0}. */
    public static final long IPV4_PREFIX = 0xffff_0000_0000L;

    public static Address ipv4(long number) {
      return new Address(0, IPV4_PREFIX | number);
    }

    public static boolean isIpv4(long high, long low) {
      return high == 0 && low >>> 32 == 0xffff;
    }

    public boolean isIpv4() {
      return isIpv4(high, low);
    }

    /** The 4 bytes of an IPv4 address, or the 16 of any other, in network order. */
    public byte[] bytes() {
      return isIpv4()
          ? ByteBuffer.allocate(4).putInt((int) low).array()
          : ByteBuffer.allocate(16).putLong(high).putLong(low).array();
    }

    @Override
    public int compareTo(Value other) {
      Address that = (Address) other;
      return high != that.high
          ? Long.compareUnsigned(high, that.high)
          : Long.compareUnsigned(low, that.low);
    }

    @Override
    public String toString() {
      return Addresses.format(this);
    }
  }

  /** A string in UTF-8, or plain bytes, ordered by unsigned byte. */
  record Bytes(byte[] bytes) implements Value {
    @Override
    public int compareTo(Value other) {
      return Arrays.compareUnsigned(bytes, ((Bytes) other).bytes);
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
    }

    @Override
    public int hashCode() {
      return Arrays.hashCode(bytes);
    }

    @Override
    public String toString() {
      return new String(bytes, StandardCharsets.UTF_8);
    }
  }
}
