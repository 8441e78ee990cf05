package io.hdstore.application.load;

import java.math.BigDecimal;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.EnumSet;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How a file spells numbers and dates, as far as its own values show. A value with two readings
 * takes the one that the others use. A file may show both ways, or neither.
 *
 * @param zone that of the times that have none
 */
record Conventions(
    boolean point, boolean comma, boolean dayFirst, boolean monthFirst, ZoneId zone) {
  Conventions(boolean point, boolean comma, boolean dayFirst, boolean monthFirst) {
    this(point, comma, dayFirst, monthFirst, ZoneOffset.UTC);
  }

  static Conventions shownBy(Stream<ColumnSurvey> columns) {
    Set<Trait> traits = EnumSet.noneOf(Trait.class);
    columns.forEach(column -> traits.addAll(column.traits()));
    return new Conventions(
        traits.contains(Trait.DECIMAL_POINT),
        traits.contains(Trait.DECIMAL_COMMA),
        traits.contains(Trait.DAY_FIRST),
        traits.contains(Trait.MONTH_FIRST));
  }

  static Conventions ofBits(int bits) {
    return new Conventions((bits & 1) != 0, (bits & 2) != 0, (bits & 4) != 0, (bits & 8) != 0);
  }

  Conventions in(ZoneId other) {
    return new Conventions(point, comma, dayFirst, monthFirst, other.normalized());
  }

  boolean isInUtc() {
    return zone.equals(ZoneOffset.UTC);
  }

  int bits() {
    return (point ? 1 : 0) | (comma ? 2 : 0) | (dayFirst ? 4 : 0) | (monthFirst ? 8 : 0);
  }

  /** Whether 1.234 is a fraction. Only between semicolons does that need showing. */
  boolean readsPoint(Notation notation) {
    return !(notation instanceof Notation.Text text && text.isCell())
        || (!comma && (point || notation != Notation.Text.SEMICOLON_CELL));
  }

  /** Whether 1,234 is known to be a whole number. */
  boolean readsThousandsComma() {
    return point && !comma;
  }

  /** Whether 1.234 is known to be a whole number. */
  boolean readsThousandsPoint() {
    return comma && !point;
  }

  /**
   * @param whole whether the field takes only whole numbers
   */
  BigDecimal number(String text, Cells cells, boolean whole) {
    NumberText number = NumberText.of(text);
    BigDecimal withPoint = number.withPoint();
    BigDecimal withComma = number.withComma();
    boolean hasComma = text.contains(",");
    if (!cells.areTableCells()) {
      return present(hasComma ? null : withPoint);
    }
    boolean readsPoint = readsPoint(cells.notation());
    if (number.isAmbiguous()) {
      if (readsPoint && (point || whole || !hasComma)) {
        return present(withPoint);
      }
      if (readsThousandsPoint()) {
        return present(withComma);
      }
      throw Misfit.unsettled(
          "the mark may part thousands or decimals, and the file's other numbers do not tell;"
              + " save numbers with no thousands separator, and with a fourth decimal if they have"
              + " three");
    }
    if (withPoint == null
        ? withComma != null && readsPoint
        : withComma == null && comma && !point) {
      throw Misfit.unsettled("the file's other numbers have another decimal mark; use one");
    }
    return present(withPoint == null ? withComma : withPoint);
  }

  Instant time(DateText date, Zoning zoning) {
    Instant time = asIfUtc(date);
    return Instant.ofEpochSecond(zoning.unixSeconds(time.getEpochSecond(), zone), time.getNano());
  }

  private Instant asIfUtc(DateText date) {
    Instant ifDayFirst = date.dayFirst();
    Instant ifMonthFirst = date.monthFirst();
    if (ifDayFirst != null && ifDayFirst.equals(ifMonthFirst)) {
      return ifDayFirst;
    }
    if (dayFirst != monthFirst) {
      Instant time = dayFirst ? ifDayFirst : ifMonthFirst;
      if (time != null) {
        return time;
      }
    } else if (ifDayFirst == null || ifMonthFirst == null) {
      return present(ifDayFirst == null ? ifMonthFirst : ifDayFirst);
    }
    throw Misfit.unsettled(
        (dayFirst || monthFirst
                ? "the file has dates with the day first and with the month first"
                : "no date in the file shows whether the day or the month comes first")
            + "; save dates as 2024-01-31");
  }

  private static <T> T present(@Nullable T reading) {
    if (reading == null) {
      throw new Misfit();
    }
    return reading;
  }
}
