package io.hdstore.domain.evaluation;

import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Converter;
import io.hdstore.domain.expression.Operator;
import java.math.BigInteger;

/**
 * Loops over a page of longs. Each is a method of its own without branches, which the JIT compiler
 * turns into vector instructions.
 */
final class Kernels {
  interface Binary {
    void apply(long[] a, long[] b, long[] out, int count);
  }

  interface Unary {
    void apply(long[] in, long[] out, int count);
  }

  private Kernels() {}

  static Binary whole(Operator operator) {
    return switch (operator) {
      case ADD ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] + b[i];
            }
          };
      case SUBTRACT ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] - b[i];
            }
          };
      case MULTIPLY ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] * b[i];
            }
          };
      case DIVIDE ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = b[i] == 0 ? 0 : a[i] / b[i];
            }
          };
      case REMAINDER ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = b[i] == 0 ? 0 : a[i] % b[i];
            }
          };
      case FLOOR_DIVIDE ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = b[i] == 0 ? 0 : Math.floorDiv(a[i], b[i]);
            }
          };
      case BIT_AND ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] & b[i];
            }
          };
      case BIT_OR ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] | b[i];
            }
          };
      case BIT_XOR ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] ^ b[i];
            }
          };
      case SHIFT_LEFT ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] << b[i];
            }
          };
      case SHIFT_RIGHT ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = a[i] >> b[i];
            }
          };
    };
  }

  /** Divides by a constant above 1 with a multiplication, wherever that is exact. */
  static Binary divisionBy(long divisor, Operator operator) {
    Binary slow = whole(operator);
    int divisorBits = 64 - Long.numberOfLeadingZeros(divisor - 1);
    // With 63 + divisorBits bits of the reciprocal, every dividend below 2^63 comes out right.
    long reciprocal =
        BigInteger.ONE.shiftLeft(63 + divisorBits).divide(BigInteger.valueOf(divisor)).longValue()
            + 1;
    return (a, b, out, count) -> {
      long signs = 0;
      for (int i = 0; i < count; i++) {
        signs |= a[i];
        out[i] = Math.unsignedMultiplyHigh(a[i], reciprocal) >>> (divisorBits - 1);
      }
      if (signs < 0) {
        slow.apply(a, b, out, count);
      } else if (operator == Operator.REMAINDER) {
        for (int i = 0; i < count; i++) {
          out[i] = a[i] - out[i] * divisor;
        }
      }
    };
  }

  static Binary real(Operator operator) {
    return switch (operator) {
      case ADD ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits(real(a[i]) + real(b[i]));
            }
          };
      case SUBTRACT ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits(real(a[i]) - real(b[i]));
            }
          };
      case MULTIPLY ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits(real(a[i]) * real(b[i]));
            }
          };
      case DIVIDE ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits(real(a[i]) / real(b[i]));
            }
          };
      default -> throw new IllegalArgumentException(operator + " is not defined on doubles");
    };
  }

  static Binary of(Comparison comparison) {
    return switch (comparison) {
      case EQUAL ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = isZero(a[i] ^ b[i]);
            }
          };
      case LESS ->
          (a, b, out, count) -> {
            for (int i = 0; i < count; i++) {
              long difference = a[i] - b[i];
              out[i] = (difference ^ ((a[i] ^ b[i]) & (difference ^ a[i]))) >>> 63;
            }
          };
    };
  }

  static Unary of(Converter converter) {
    return switch (converter) {
      case TO_REAL ->
          (in, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits((double) in[i]);
            }
          };
      case TO_WHOLE ->
          (in, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = (long) Math.rint(real(in[i]));
            }
          };
      case FLOOR ->
          (in, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits(Math.floor(real(in[i])));
            }
          };
      case CEILING ->
          (in, out, count) -> {
            for (int i = 0; i < count; i++) {
              out[i] = bits(Math.ceil(real(in[i])));
            }
          };
    };
  }

  /** Doubles as longs that are equal and ordered as SQL has the doubles. */
  static void order(long[] in, long[] out, int count) {
    long infinity = bits(Double.POSITIVE_INFINITY);
    long nan = bits(Double.NaN);
    for (int i = 0; i < count; i++) {
      long bits = bits(real(in[i]) + 0.0);
      long isNan = (infinity - (bits & Long.MAX_VALUE)) >> 63;
      out[i] = (RealCoding.reorder(bits) & ~isNan) | (nan & isNan);
    }
  }

  static void maskIpv4(long[] in, int prefix, long[] out, int count) {
    long mask = -1L << (32 - prefix);
    for (int i = 0; i < count; i++) {
      out[i] = in[i] & mask;
    }
  }

  /** Takes {@code a} where the condition is 1, and {@code b} where it is 0. */
  static void choose(long[] condition, long[] a, long[] b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = b[i] ^ ((a[i] ^ b[i]) & -condition[i]);
    }
  }

  static void choose(long[] condition, long a, long[] b, long[] out, int count) {
    for (int i = 0; i < count; i++) {
      out[i] = b[i] ^ ((a ^ b[i]) & -condition[i]);
    }
  }

  static long isZero(long value) {
    return ~(value | -value) >>> 63;
  }

  private static double real(long bits) {
    return Double.longBitsToDouble(bits);
  }

  private static long bits(double real) {
    return Double.doubleToRawLongBits(real);
  }
}
