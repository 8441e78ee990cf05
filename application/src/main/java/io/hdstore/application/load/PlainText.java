package io.hdstore.application.load;

import io.hdstore.domain.column.EightBytes;
import java.time.LocalDate;
import java.time.Month;
import java.time.Year;

/**
 * Reads values in the spelling that programs write, straight from bytes. Any other spelling is
 * declined, and left to the slower readers that know them all.
 */
final class PlainText {
  static final long DECLINED = Long.MIN_VALUE;

  private static final long ZEROS = 0x3030_3030_3030_3030L;
  private static final int SAFE_DIGITS = 18;

  private PlainText() {}

  /** An integer with no plus sign and no leading zero. */
  static long whole(byte[] text, int start, int end) {
    boolean negative = start < end && text[start] == '-';
    int first = negative ? start + 1 : start;
    if (first == end || (text[first] == '0' && end - start > 1)) {
      return DECLINED;
    }
    long number = digits(text, first, end);
    return number < 0 ? DECLINED : negative ? -number : number;
  }

  /** The bits of an integer from 2^63 to 2^64 - 1, or else 0. */
  static long upperUnsigned(byte[] text, int start, int end) {
    if (end - start <= SAFE_DIGITS || text[start] == '0') {
      return 0;
    }
    long tens = digits(text, start, end - 1);
    long ones = digits(text, end - 1, end);
    boolean fits = tens >= 0 && ones >= 0 && tens <= Long.divideUnsigned(-1 - ones, 10);
    return fits ? Math.min(0, tens * 10 + ones) : 0;
  }

  /** Where the point is in a number such as {@code -12.5}, or -1 for any other text. */
  static int point(byte[] text, int start, int end) {
    int first = start < end && text[start] == '-' ? start + 1 : start;
    int point = endOfDigits(text, first, end);
    return point > first
            && (text[first] != '0' || point == first + 1)
            && point + 1 < end
            && text[point] == '.'
            && endOfDigits(text, point + 1, end) == end
        ? point
        : -1;
  }

  /** Nanoseconds since 1970 for an ISO 8601 time with seconds, in the years 1700 to 2200. */
  static long nanos(byte[] text, int start, int end) {
    if (end - start < 19
        || text[start + 4] != '-'
        || text[start + 7] != '-'
        || (text[start + 10] != 'T' && text[start + 10] != ' ')
        || text[start + 13] != ':'
        || text[start + 16] != ':') {
      return DECLINED;
    }
    int year = (int) digits(text, start, start + 4);
    int month = pair(text, start + 5, 12);
    int day = pair(text, start + 8, 31);
    int hour = pair(text, start + 11, 23);
    int minute = pair(text, start + 14, 59);
    int second = pair(text, start + 17, 59);
    if (year < 1700
        || year > 2200
        || month < 1
        || day < 1
        || (hour | minute | second) < 0
        || day > Month.of(month).length(Year.isLeap(year))) {
      return DECLINED;
    }
    int at = start + 19;
    long fraction = 0;
    if (at < end && text[at] == '.') {
      int stop = endOfDigits(text, at + 1, end);
      int count = stop - at - 1;
      if (count < 1 || count > 9) {
        return DECLINED;
      }
      fraction = digits(text, at + 1, stop) * Math.powExact(10L, 9 - count);
      at = stop;
    }
    long offset = offset(text, at, end);
    long seconds =
        LocalDate.of(year, month, day).toEpochDay() * 86_400 + hour * 3600L + minute * 60L + second;
    return offset == DECLINED ? DECLINED : (seconds - offset) * 1_000_000_000 + fraction;
  }

  /** Whether a plainly written time is a date and a time of day with nothing after them. */
  static boolean lacksZone(byte[] text, int start, int end) {
    int rest = start + 19;
    return rest <= end
        && text[start + 4] == '-'
        && (rest == end || (text[rest] == '.' && endOfDigits(text, rest + 1, end) == end));
  }

  /** The number that one or more decimal digits make, or a negative one if they make no long. */
  static long digits(byte[] text, int start, int end) {
    int count = end - start;
    if (count > 16 || start + 8 > text.length) {
      return digitsOneByOne(text, start, end);
    }
    if (count <= 8) {
      return eightDigits(text, start, count);
    }
    long upper = eightDigits(text, start, count - 8);
    long lower = eightDigits(text, end - 8, 8);
    return (upper | lower) < 0 ? -1 : upper * 100_000_000 + lower;
  }

  /** Checks and adds up to eight digits at once, with no branch on them. */
  private static long eightDigits(byte[] text, int start, int count) {
    long lanes = (EightBytes.at(text, start) ^ ZEROS) << (64 - 8 * count);
    if (((lanes | (lanes + 0x0606_0606_0606_0606L)) & 0xf0f0_f0f0_f0f0_f0f0L) != 0) {
      return -1;
    }
    return EightBytes.decimal(lanes);
  }

  private static long digitsOneByOne(byte[] text, int start, int end) {
    if (end - start > SAFE_DIGITS + 1 || endOfDigits(text, start, end) < end) {
      return -1;
    }
    // Nineteen digits stay under 2^64, so an overflow shows as a negative number.
    long number = 0;
    for (int at = start; at < end; at++) {
      number = number * 10 + (text[at] - '0');
    }
    return number;
  }

  private static int endOfDigits(byte[] text, int start, int end) {
    int at = start;
    while (at < end && text[at] >= '0' && text[at] <= '9') {
      at++;
    }
    return at;
  }

  private static int pair(byte[] text, int at, int max) {
    long number = digits(text, at, at + 2);
    return number > max ? -1 : (int) number;
  }

  /** The seconds in nothing, {@code Z}, {@code +01}, {@code +0100} or {@code +01:00}. */
  private static long offset(byte[] text, int start, int end) {
    int length = end - start;
    if (length == 0 || (length == 1 && text[start] == 'Z')) {
      return 0;
    }
    if ((text[start] != '+' && text[start] != '-')
        || !(length == 3 || length == 5 || (length == 6 && text[start + 3] == ':'))) {
      return DECLINED;
    }
    int hours = pair(text, start + 1, 17);
    int minutes = length == 3 ? 0 : pair(text, end - 2, 59);
    long seconds = hours * 3600L + minutes * 60L;
    return (hours | minutes) < 0 ? DECLINED : text[start] == '-' ? -seconds : seconds;
  }
}
