package io.hdstore.domain.statistics;

import io.hdstore.domain.value.Value;
import java.math.BigInteger;

/**
 * The buckets of a DDSketch, with the linearly interpolated mapping that needs no logarithm: values
 * share a bucket if they agree in sign, size and their first seven bits. So the middle of a bucket
 * is within 1/128 of all its values, and no bucket spans a power of two. Numbers rise with values,
 * and zero has the number 0.
 */
public final class LogBuckets {
  /** The bits that count after the leading one. */
  private static final int PRECISION = 6;

  private static final int FRACTION_BITS = 52;
  private static final int DROPPED_BITS = FRACTION_BITS - PRECISION;
  private static final long LEAST_NORMAL = 1L << FRACTION_BITS;

  /** The bits of subnormal doubles are bucketed as whole numbers, and the others follow them. */
  private static final int NORMAL_OFFSET = ofWhole(LEAST_NORMAL) - (1 << PRECISION);

  private LogBuckets() {}

  static int ofWhole(long value) {
    // The magnitude of the least long is itself, which is right when read without a sign.
    long magnitude = Math.abs(value);
    int shift = Math.max(0, Long.SIZE - 1 - PRECISION - Long.numberOfLeadingZeros(magnitude));
    int bucket = (shift << PRECISION) + (int) (magnitude >>> shift);
    return value < 0 ? -bucket : bucket;
  }

  static int ofReal(double value) {
    long magnitude = Double.doubleToLongBits(Math.abs(value));
    int bucket =
        magnitude < LEAST_NORMAL
            ? ofWhole(magnitude)
            : (int) (magnitude >>> DROPPED_BITS) + NORMAL_OFFSET;
    return value < 0 ? -bucket : bucket;
  }

  /** The value in the same bucket that is nearest to zero, which a double holds exactly. */
  public static double truncate(long value) {
    return (double) innermostWhole(ofWhole(value));
  }

  public static double truncate(double value) {
    return innermostReal(ofReal(value));
  }

  public static double truncate(Value.Whole value) {
    BigInteger number = value.toBigInteger();
    int shift = Math.max(0, number.abs().bitLength() - 1 - PRECISION);
    return Math.scalb(number.signum() * number.abs().shiftRight(shift).doubleValue(), shift);
  }

  /** The bucket's value that is nearest to zero. */
  static Value innermost(int bucket, boolean real) {
    return real ? Value.of(innermostReal(bucket)) : Value.of(innermostWhole(bucket));
  }

  static long innermostWhole(int bucket) {
    int number = Math.abs(bucket);
    int shift = Math.max(0, (number >> PRECISION) - 1);
    long magnitude = (long) (number - (shift << PRECISION)) << shift;
    return bucket < 0 ? -magnitude : magnitude;
  }

  private static double innermostReal(int bucket) {
    int number = Math.abs(bucket);
    double magnitude =
        Double.longBitsToDouble(
            number < ofWhole(LEAST_NORMAL)
                ? innermostWhole(number)
                : (long) (number - NORMAL_OFFSET) << DROPPED_BITS);
    return bucket < 0 ? -magnitude : magnitude;
  }

  /** The middle of the value's bucket, or the nearest bound if that lies outside the bounds. */
  static Value middle(Value value, Value min, Value max) {
    if (value instanceof Value.Whole whole) {
      BigInteger middle = middle(whole.toBigInteger());
      return Value.Whole.of(
          middle.max(((Value.Whole) min).toBigInteger()).min(((Value.Whole) max).toBigInteger()));
    }
    Value middle = Value.of(middle(((Value.Real) value).value()));
    return middle.compareTo(min) < 0 ? min : middle.compareTo(max) > 0 ? max : middle;
  }

  private static BigInteger middle(BigInteger value) {
    BigInteger magnitude = value.abs();
    int shift = magnitude.bitLength() - 1 - PRECISION;
    BigInteger middle =
        shift <= 0 ? magnitude : magnitude.shiftRight(shift).shiftLeft(shift).setBit(shift - 1);
    return value.signum() < 0 ? middle.negate() : middle;
  }

  private static double middle(double value) {
    if (!Double.isFinite(value)) {
      return value;
    }
    long magnitude = Double.doubleToRawLongBits(Math.abs(value));
    double middle =
        Double.longBitsToDouble(
            magnitude < LEAST_NORMAL
                ? middle(BigInteger.valueOf(magnitude)).longValue()
                : (magnitude >>> DROPPED_BITS << DROPPED_BITS) | (1L << (DROPPED_BITS - 1)));
    return value < 0 ? -middle : middle;
  }
}
