package io.hdstore.interchange.text;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.zone.ZoneOffsetTransition;
import java.time.zone.ZoneRules;

/**
 * Dates, times and intervals. Neighbouring rows mostly share their day and their zone offset, so it
 * keeps the last of each.
 */
public final class TimeText {
  /** How a date and a time are joined, and how an offset is written. */
  enum Style {
    /** {@code 2026-03-01 12:00:00+01}. */
    SQL,
    /** {@code 2026-03-01T12:00:00+01:00}. */
    ISO
  }

  /** The date after all others. The one before all others is its negative, or less. */
  public static final long INFINITE_DAYS = Integer.MAX_VALUE;

  /** The timestamp after all others. The one before all others is its negative, or less. */
  public static final long INFINITE_MICROS = Long.MAX_VALUE;

  private static final int MICROS_PER_SECOND = 1_000_000;
  private static final int SECONDS_PER_DAY = 86_400;

  private final ZoneRules rules;
  private final Style style;
  private LocalDate date = LocalDate.EPOCH;
  private long day;
  private int offset;
  private long offsetFrom;
  private long offsetUntil;

  TimeText(ZoneId zone, Style style) {
    this.rules = zone.getRules();
    this.style = style;
  }

  void writeDate(long days, OutputBuffer out) {
    if (!wroteInfinity(days, INFINITE_DAYS, out)) {
      writeDay(days, out);
      writeEra(out);
    }
  }

  void writeTimestamp(long micros, boolean zoned, OutputBuffer out) {
    if (wroteInfinity(micros, INFINITE_MICROS, out)) {
      return;
    }
    long second = Math.floorDiv(micros, MICROS_PER_SECOND);
    long local = zoned ? second + offsetAt(second) : second;
    writeDay(Math.floorDiv(local, SECONDS_PER_DAY), out);
    out.put(style == Style.SQL ? ' ' : 'T');
    writeClock(
        Math.floorMod(local, SECONDS_PER_DAY), Math.floorMod(micros, MICROS_PER_SECOND), out);
    if (zoned) {
      writeOffset(out);
    }
    writeEra(out);
  }

  /** Writes a time of day, or the size of any span of microseconds without its sign. */
  static void writeTime(long micros, OutputBuffer out) {
    writeClock(
        Math.abs(micros / MICROS_PER_SECOND), (int) Math.abs(micros % MICROS_PER_SECOND), out);
  }

  /** Writes such as {@code 1 year 2 mons -3 days +04:05:06}. */
  static void writeInterval(int months, int days, long micros, OutputBuffer out) {
    int start = out.size();
    long last = writePart(months / 12, " year", 0, out);
    last = writePart(months % 12, " mon", last, out);
    last = writePart(days, " day", last, out);
    if (micros != 0 || out.size() == start) {
      writeJoint(micros, last, out);
      writeTime(micros, out);
    }
  }

  /** Returns the last part that is not zero, which decides how the next one begins. */
  private static long writePart(long count, String unit, long last, OutputBuffer out) {
    if (count == 0) {
      return last;
    }
    writeJoint(count, last, out);
    WholeText.write(Math.abs(count), out);
    out.put(unit);
    if (count != 1) {
      out.put('s');
    }
    return count;
  }

  private static void writeJoint(long next, long last, OutputBuffer out) {
    if (last != 0) {
      out.put(' ');
    }
    if (next < 0 || last < 0) {
      out.put(next < 0 ? '-' : '+');
    }
  }

  private static boolean wroteInfinity(long value, long infinity, OutputBuffer out) {
    if (value > -infinity && value < infinity) {
      return false;
    }
    out.put(value < 0 ? "-infinity" : "infinity");
    return true;
  }

  private void writeDay(long days, OutputBuffer out) {
    if (days != day) {
      day = days;
      date = LocalDate.ofEpochDay(days);
    }
    int year = date.getYear();
    if (style == Style.ISO && (year < 0 || year > 9999)) {
      out.put(date.toString());
      return;
    }
    WholeText.writePadded(style == Style.SQL && year < 1 ? 1 - year : year, 4, out);
    writeTwoDigits('-', date.getMonthValue(), out);
    writeTwoDigits('-', date.getDayOfMonth(), out);
  }

  private void writeEra(OutputBuffer out) {
    if (style == Style.SQL && date.getYear() < 1) {
      out.put(" BC");
    }
  }

  private static void writeClock(long seconds, int micros, OutputBuffer out) {
    if (seconds < 10 * 3600) {
      out.put('0');
    }
    WholeText.write(seconds / 3600, out);
    writeTwoDigits(':', (int) (seconds / 60 % 60), out);
    writeTwoDigits(':', (int) (seconds % 60), out);
    if (micros != 0) {
      out.put('.');
      WholeText.writePadded(micros, 6, out);
      while (out.array()[out.size() - 1] == '0') {
        out.resize(out.size() - 1);
      }
    }
  }

  private void writeOffset(OutputBuffer out) {
    if (style == Style.ISO && offset == 0) {
      out.put('Z');
      return;
    }
    int seconds = Math.abs(offset);
    writeTwoDigits(offset < 0 ? '-' : '+', seconds / 3600, out);
    if (style == Style.ISO || seconds % 3600 != 0) {
      writeTwoDigits(':', seconds / 60 % 60, out);
    }
    if (seconds % 60 != 0) {
      writeTwoDigits(':', seconds % 60, out);
    }
  }

  private static void writeTwoDigits(char before, int value, OutputBuffer out) {
    out.put(before);
    out.putInt16(('0' + value / 10) << 8 | ('0' + value % 10));
  }

  private int offsetAt(long second) {
    if (second < offsetFrom || second >= offsetUntil) {
      Instant instant = Instant.ofEpochSecond(second);
      ZoneOffsetTransition before = rules.previousTransition(instant.plusSeconds(1));
      ZoneOffsetTransition after = rules.nextTransition(instant);
      offset = rules.getOffset(instant).getTotalSeconds();
      offsetFrom = before == null ? Long.MIN_VALUE : before.toEpochSecond();
      offsetUntil = after == null ? Long.MAX_VALUE : after.toEpochSecond();
    }
    return offset;
  }
}
