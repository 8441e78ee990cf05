package io.hdstore.domain.encoding;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import org.jspecify.annotations.Nullable;

/**
 * Codes for floating-point numbers, each of which gives back exactly the bits that went in.
 *
 * @param form 0 to 9 for a number of decimal places that are enough for every value, whose codes
 *     are the digits; otherwise the ordered bits of a float or of a double
 */
public record RealCoding(int form) implements Coding {
  private static final int FLOAT_FORM = 10;
  private static final int DOUBLE_FORM = 11;
  private static final double[] POWERS = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
  private static final long MAX_DIGITS = 1L << 50;

  public static final RealCoding DOUBLES = new RealCoding(DOUBLE_FORM);

  /** A long that is ordered as the doubles are, with NaN last. */
  public static long orderedBits(double value) {
    return reorder(Double.doubleToLongBits(value));
  }

  /** Turns a double's bits into ordered bits, and back. */
  public static long reorder(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  /** Writes the codes of the first form that holds every value, and returns that form. */
  static RealCoding encode(Column.Doubles column, long[] codes) {
    for (int form = 0; ; form++) {
      RealCoding coding = new RealCoding(form);
      if (coding.encodes(column, codes)) {
        return coding;
      }
    }
  }

  private boolean encodes(Column.Doubles column, long[] codes) {
    for (int row = 0; row < column.size(); row++) {
      if (column.isNull(row)) {
        continue;
      }
      double value = column.values()[row];
      codes[row] = code(value);
      if (Double.compare(real(codes[row]), value) != 0) {
        return false;
      }
    }
    return true;
  }

  private long code(double value) {
    return switch (form) {
      case DOUBLE_FORM -> orderedBits(value);
      case FLOAT_FORM -> reorderFloat(Float.floatToIntBits((float) value));
      default -> Math.max(-MAX_DIGITS, Math.min(MAX_DIGITS, Math.round(value * POWERS[form])));
    };
  }

  public double real(long code) {
    return switch (form) {
      case DOUBLE_FORM -> Double.longBitsToDouble(reorder(code));
      case FLOAT_FORM -> Float.intBitsToFloat(reorderFloat((int) code));
      default -> (double) code / POWERS[form];
    };
  }

  /** Replaces codes with the bits of their doubles. */
  public void toBits(long[] codes, int count) {
    if (form >= FLOAT_FORM) {
      for (int i = 0; i < count; i++) {
        codes[i] = Double.doubleToRawLongBits(real(codes[i]));
      }
      return;
    }
    // Without the choice of form inside it, the loop is vectorized.
    double power = POWERS[form];
    for (int i = 0; i < count; i++) {
      codes[i] = Double.doubleToRawLongBits((double) codes[i] / power);
    }
  }

  private static int reorderFloat(int bits) {
    return bits ^ (bits >> 31 >>> 1);
  }

  @Override
  public Value value(long code) {
    return Value.of(real(code));
  }

  @Override
  public Column decode(long[] codes, int count, boolean @Nullable [] nulls) {
    double[] values = new double[count];
    for (int i = 0; i < count; i++) {
      values[i] = real(codes[i]);
    }
    return new Column.Doubles(count, values, nulls);
  }

  @Override
  public CodeSet codesOf(ValueSet values) {
    double greatest = form < FLOAT_FORM ? Double.POSITIVE_INFINITY : Double.NaN;
    return search(values, code(Double.NEGATIVE_INFINITY), code(greatest));
  }
}
