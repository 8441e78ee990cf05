package io.hdstore.application.load;

import static io.hdstore.application.load.PlainText.DECLINED;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.value.Addresses;
import io.hdstore.domain.value.Network;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds the traits of some cells. */
final class TraitFinder {
  /** Text settles a column's type, but a few rows more may show that it was meant to hold times. */
  private static final int ROWS_TO_SEE = 32;

  private static final long EXACT_IN_DOUBLE = 1L << 53;
  private static final long FIRST_SERIAL_DATE = 36_526;
  private static final long LAST_SERIAL_DATE = 54_788;
  private static final Pattern CODE = Pattern.compile("\\+[\\d ]+|-?0\\d.*|-0");

  /** Eight pairs of hex digits are a hardware address, though they would read as IPv6. */
  private static final Pattern ADDRESS = Pattern.compile("(?!(..:){7}..$)[\\p{XDigit}:.]{2,45}");

  private final Cells cells;
  private final Set<Trait> traits = EnumSet.noneOf(Trait.class);

  private TraitFinder(Cells cells) {
    this.cells = cells;
  }

  /**
   * @param maybeTime whether stated numbers need a look, since they may count time
   */
  static ColumnSurvey survey(Cells cells, boolean maybeTime) {
    TraitFinder finder = new TraitFinder(cells);
    if (cells.notation() instanceof Notation.Ticks) {
      finder.traits.add(Trait.DATE);
    } else if (cells.notation() == Notation.Text.NETWORK) {
      finder.traits.add(Trait.NETWORK);
    } else if (maybeTime || cells.statedType() == null) {
      finder.seeAll();
    }
    return new ColumnSurvey(cells.name().strip(), cells.notation(), finder.traits);
  }

  private void seeAll() {
    if (cells.notation() == Notation.Text.STRING) {
      traits.add(Trait.STATED_STRING);
    }
    Column values = cells.values();
    Column.Longs wholes = cells.wholes();
    if (wholes != null) {
      seeWholes(wholes);
      return;
    }
    int seen = 0;
    for (int row = 0; row < values.size(); row++) {
      if (values.isNull(row)) {
        continue;
      }
      if (++seen > ROWS_TO_SEE && (traits.contains(Trait.TEXT) || traits.contains(Trait.CODE))) {
        return;
      }
      if (values instanceof Column.Doubles reals) {
        traits.add(Trait.FRACTION);
        seeWhole((long) reals.values()[row]);
      } else if (!(values instanceof Column.Bytes text && seePlain(text, row))) {
        seeAny(row);
      }
    }
  }

  private void seeWholes(Column.Longs wholes) {
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    boolean epoch = false;
    for (int row = 0; row < wholes.size(); row++) {
      if (!wholes.isNull(row)) {
        long value = wholes.values()[row];
        min = Math.min(min, value);
        max = Math.max(max, value);
        epoch = epoch || (value >= Epochs.FIRST_SECOND && Epochs.perSecond(value) > 0);
      }
    }
    if (min <= max) {
      seeWhole(min);
      seeWhole(max);
    }
    addIf(epoch, Trait.EPOCH);
  }

  private void seeWhole(long value) {
    traits.add(Trait.NUMBER);
    addIf(value < 0, Trait.NEGATIVE);
    addIf(value > EXACT_IN_DOUBLE || value < -EXACT_IN_DOUBLE, Trait.BEYOND_DOUBLE);
    addIf(Epochs.perSecond(value) > 0, Trait.EPOCH);
    addIf(value >= Epochs.END_SECOND, Trait.BEYOND_EPOCH_SECONDS);
    addIf(value < FIRST_SERIAL_DATE || value > LAST_SERIAL_DATE, Trait.NO_SERIAL_DATE);
    addIf(!isCompactDate(value) && !isCompactDate(value / 10_000), Trait.NO_COMPACT_DATE);
  }

  private static boolean isCompactDate(long value) {
    return value >= 1990_01_01 && value <= 2099_12_31;
  }

  private boolean seePlain(Column.Bytes text, int row) {
    byte[] data = text.data();
    int start = text.starts()[row];
    int end = text.ends()[row];
    int point = PlainText.point(data, start, end);
    long whole = PlainText.whole(data, start, point < 0 ? end : point);
    if (whole != DECLINED) {
      seeWhole(whole);
      if (point >= 0 && end - point == 4 && whole != 0 && Math.abs(whole) < 1000) {
        traits.add(Trait.FRACTION_IF_POINT);
      } else if (point >= 0) {
        traits.add(Trait.FRACTION);
        traits.add(Trait.DECIMAL_POINT);
      }
    } else if (Addresses.parseIpv4(data, start, end) >= 0) {
      traits.add(Trait.ADDRESS);
    } else if (PlainText.nanos(data, start, end) != DECLINED) {
      traits.add(Trait.DATE);
    } else if (WholeReader.truth(text, row) != DECLINED) {
      traits.add(Trait.BOOLEAN);
    } else if (PlainText.upperUnsigned(data, start, end) != 0) {
      seeUpperUnsigned();
    } else {
      return false;
    }
    return true;
  }

  private void seeUpperUnsigned() {
    traits.addAll(
        EnumSet.of(
            Trait.NUMBER,
            Trait.BEYOND_DOUBLE,
            Trait.BEYOND_INT64,
            Trait.NO_SERIAL_DATE,
            Trait.NO_COMPACT_DATE));
  }

  private void seeAny(int row) {
    String word = cells.word(row);
    if (word == null) {
      return;
    }
    if (ADDRESS.matcher(word).matches() && Addresses.parse(word).isPresent()) {
      traits.add(Trait.ADDRESS);
    } else if (word.indexOf('/') > 0 && Network.parse(word).isPresent()) {
      traits.add(Trait.NETWORK);
    } else if (word.equalsIgnoreCase("true") || word.equalsIgnoreCase("false")) {
      traits.add(Trait.BOOLEAN);
    } else if (NumberText.special(word) != null) {
      traits.addAll(EnumSet.of(Trait.NUMBER, Trait.FRACTION));
    } else if (!seeNumber(word, row) && !seeDate(DateText.of(word))) {
      traits.add(Trait.TEXT);
    }
  }

  private boolean seeNumber(String word, int row) {
    NumberText number = NumberText.of(word);
    BigDecimal value = number.withPoint() == null ? number.withComma() : number.withPoint();
    if (value == null || (!cells.areTableCells() && word.contains(","))) {
      return false;
    }
    addIf(CODE.matcher(word).matches() || Double.isInfinite(value.doubleValue()), Trait.CODE);
    // Spreadsheets part thousands with a no-break space; a plain one may make a list, as in 80 443.
    addIf(cells.text(row).strip().contains(" "), Trait.CODE);
    addIf(number.withComma() == null, Trait.DECIMAL_POINT);
    addIf(number.withPoint() == null, Trait.DECIMAL_COMMA);
    boolean exponent = word.contains("e") || word.contains("E");
    if (number.isAmbiguous()) {
      traits.add(word.contains(",") ? Trait.FRACTION_IF_COMMA : Trait.FRACTION_IF_POINT);
    }
    addIf(exponent || (value.scale() != 0 && !number.isAmbiguous()), Trait.FRACTION);
    BigInteger whole = value.toBigInteger();
    if (exponent && whole.bitLength() > 53) {
      traits.addAll(EnumSet.of(Trait.NUMBER, Trait.NO_SERIAL_DATE, Trait.NO_COMPACT_DATE));
    } else if (whole.bitLength() < Long.SIZE) {
      seeWhole(whole.longValue());
    } else if (whole.bitLength() == Long.SIZE && whole.signum() > 0) {
      seeUpperUnsigned();
    } else {
      traits.add(Trait.CODE);
    }
    return true;
  }

  private boolean seeDate(DateText date) {
    if (!date.isDate()) {
      return false;
    }
    traits.add(Trait.DATE);
    addIf(date.monthFirst() == null, Trait.DAY_FIRST);
    addIf(date.dayFirst() == null, Trait.MONTH_FIRST);
    return true;
  }

  private void addIf(boolean shown, Trait trait) {
    if (shown) {
      traits.add(trait);
    }
  }
}
