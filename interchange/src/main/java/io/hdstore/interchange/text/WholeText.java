package io.hdstore.interchange.text;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Whole numbers and decimals, written eight digits at a time. */
public final class WholeText {
  /** The most that a long takes: a sign and 19 digits. */
  public static final int MAX_BYTES = 20;

  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.BIG_ENDIAN);
  private static final int EIGHT_DIGITS = 100_000_000;
  private static final long EIGHT_ZEROS = 0x3030_3030_3030_3030L;

  /** The four characters of each number below 10,000, the first in the top byte. */
  private static final int[] FOUR_DIGITS = new int[10_000];

  static {
    for (int n = 0; n < FOUR_DIGITS.length; n++) {
      FOUR_DIGITS[n] =
          (int) EIGHT_ZEROS | (n / 1000) << 24 | (n / 100 % 10) << 16 | (n / 10 % 10) << 8 | n % 10;
    }
  }

  private WholeText() {}

  public static void write(long value, OutputBuffer out) {
    out.resize(write(value, out.reserve(MAX_BYTES), out.size()));
  }

  /** Writes the text into room of {@link #MAX_BYTES}, and returns where it ends. */
  public static int write(long value, byte[] text, int start) {
    return value >= 0 && value < EIGHT_DIGITS
        ? writePadded((int) value, 1, text, start)
        : writeLong(value, text, start);
  }

  private static int writeLong(long value, byte[] text, int start) {
    int end = start;
    if (value < 0) {
      text[end++] = '-';
    }
    long upper = Math.abs(value / EIGHT_DIGITS);
    int lower = (int) Math.abs(value % EIGHT_DIGITS);
    if (upper == 0) {
      return writePadded(lower, 1, text, end);
    }
    end =
        upper < EIGHT_DIGITS ? writePadded((int) upper, 1, text, end) : writeLong(upper, text, end);
    EIGHT_BYTES.set(text, end, eightDigits(lower));
    return end + 8;
  }

  /** Writes a signed 128-bit number. */
  static void write(long high, long low, OutputBuffer out) {
    if (high < 0) {
      out.put('-');
      writeUnsigned(low == 0 ? -high : ~high, -low, out);
    } else {
      writeUnsigned(high, low, out);
    }
  }

  /** Writes a number below 10^8, with zeros in front to fill a width of 1 to 8. */
  static void writePadded(int value, int width, OutputBuffer out) {
    out.resize(writePadded(value, width, out.reserve(8), out.size()));
  }

  private static int writePadded(int value, int width, byte[] text, int start) {
    long digits = eightDigits(value);
    int unused = Math.min(Long.numberOfLeadingZeros(digits ^ EIGHT_ZEROS) >>> 3, 8 - width);
    EIGHT_BYTES.set(text, start, digits << (8 * unused));
    return start + 8 - unused;
  }

  /** Turns the whole number that was written from {@code start} on into a decimal. */
  static void placePoint(int start, int scale, OutputBuffer out) {
    int firstDigit = out.array()[start] == '-' ? start + 1 : start;
    int missing = scale + 1 - (out.size() - firstDigit);
    if (missing > 0) {
      out.insert(firstDigit, '0', missing);
    }
    out.insert(out.size() - scale, '.', 1);
  }

  private static void writeUnsigned(long high, long low, OutputBuffer out) {
    if (high == 0 && low >= 0) {
      write(low, out);
      return;
    }
    // Long division: a remainder and the next 32 bits always fit a long.
    long middle = Long.remainderUnsigned(high, EIGHT_DIGITS) << 32 | low >>> 32;
    long bottom = (middle % EIGHT_DIGITS) << 32 | (low & 0xffff_ffffL);
    writeUnsigned(
        Long.divideUnsigned(high, EIGHT_DIGITS),
        (middle / EIGHT_DIGITS) << 32 | bottom / EIGHT_DIGITS,
        out);
    out.putInt64(eightDigits((int) (bottom % EIGHT_DIGITS)));
  }

  private static long eightDigits(int value) {
    int upper = value / 10_000;
    return (long) FOUR_DIGITS[upper] << 32 | FOUR_DIGITS[value - upper * 10_000];
  }
}
