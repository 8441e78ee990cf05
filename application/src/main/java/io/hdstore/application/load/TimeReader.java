package io.hdstore.application.load;

import static io.hdstore.application.load.PlainText.DECLINED;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.ValueType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Reads times from dates, from a file's own times and from numbers that count from 1970. */
final class TimeReader implements ValueReader {
  private static final long MICROS_PER_SECOND = 1_000_000;
  private static final long FIRST_SECOND =
      ValueReader.least(ValueType.DATETIME) / MICROS_PER_SECOND;
  private static final long LAST_SECOND =
      ValueReader.greatest(ValueType.DATETIME) / MICROS_PER_SECOND;

  private final Field field;
  private final boolean inSeconds;
  private final Cells cells;
  private final Conventions conventions;
  private final Set<String> notices;
  private boolean droppedDigits;

  TimeReader(Field field, Cells cells, Conventions conventions, Set<String> notices) {
    this.field = field;
    this.inSeconds = field.type() == ValueType.TIMESTAMP;
    this.cells = cells;
    this.conventions = conventions;
    this.notices = notices;
  }

  @Override
  public @Nullable Column asIs() {
    long unit = inSeconds ? 1 : MICROS_PER_SECOND;
    if (cells.notation() instanceof Notation.Ticks(long perSecond, Zoning zoning)
        && perSecond == unit
        && (zoning == Zoning.INSTANT || conventions.isInUtc())) {
      return ValueReader.within(
          (Column.Longs) cells.values(), FIRST_SECOND * unit, LAST_SECOND * unit);
    }
    return inSeconds ? ValueReader.wholesWithin(cells, FIRST_SECOND, LAST_SECOND) : null;
  }

  @Override
  public boolean addUsual(int row, ColumnBuilder out) {
    Column.Longs wholes = cells.wholes();
    if (wholes != null) {
      long number = wholes.values()[row];
      addTicks(number, unitOf(number), Zoning.INSTANT, out);
      return true;
    }
    if (cells.notation() instanceof Notation.Ticks ticks) {
      addTicks(
          ((Column.Longs) cells.values()).values()[row], ticks.perSecond(), ticks.zoning(), out);
      return true;
    }
    if (cells.values() instanceof Column.Doubles reals) {
      // Near today a double resolves a quarter of a microsecond, so finer digits are noise.
      double seconds = reals.values()[row];
      if (Epochs.perSecond((long) seconds) == 1) {
        long micros = Math.round((seconds - Math.floor(seconds)) * MICROS_PER_SECOND);
        addTicks(
            ((long) seconds) * MICROS_PER_SECOND + micros, MICROS_PER_SECOND, Zoning.INSTANT, out);
        return true;
      }
    } else if (cells.values() instanceof Column.Bytes text) {
      long nanos = plainNanos(text.data(), text.starts()[row], text.ends()[row]);
      if (nanos != DECLINED) {
        boolean isLocal =
            !conventions.isInUtc()
                && PlainText.lacksZone(text.data(), text.starts()[row], text.ends()[row]);
        addTicks(nanos, Epochs.NANOS_PER_SECOND, isLocal ? Zoning.CLOCK : Zoning.INSTANT, out);
        return true;
      }
    }
    return false;
  }

  @Override
  public void addWord(String word, int row, ColumnBuilder out) {
    DateText date = DateText.of(word);
    if (date.isDate()) {
      Instant time = conventions.time(date, date.zoning());
      add(time.getEpochSecond(), time.getNano(), out);
      return;
    }
    NumberText spelling = NumberText.of(word);
    if (spelling.withPoint() == null && spelling.withComma() == null) {
      throw new Misfit("write a time as 2024-01-31 13:45:00, or as Unix seconds");
    }
    BigDecimal number = conventions.number(word, cells, false);
    BigInteger whole = number.toBigInteger();
    long unit = unitOf(whole.bitLength() < Long.SIZE ? whole.longValue() : Long.MIN_VALUE);
    BigDecimal exact = number.divide(BigDecimal.valueOf(unit));
    BigDecimal seconds = exact.setScale(0, RoundingMode.FLOOR);
    BigDecimal nanos = exact.subtract(seconds).movePointRight(9);
    add(seconds.longValue(), nanos.setScale(0, RoundingMode.DOWN).longValue(), out);
  }

  /** An ISO time, or Unix seconds with a fraction. */
  private static long plainNanos(byte[] text, int start, int end) {
    int point = PlainText.point(text, start, end);
    if (point < 0) {
      return PlainText.nanos(text, start, end);
    }
    long seconds = PlainText.whole(text, start, point);
    int places = end - point - 1;
    if (seconds < Epochs.FIRST_SECOND || seconds > 1L << 33 || places > 9) {
      return DECLINED;
    }
    return seconds * Epochs.NANOS_PER_SECOND
        + PlainText.digits(text, point + 1, end) * Math.powExact(10L, 9 - places);
  }

  private long unitOf(long number) {
    if (number == 0 || (inSeconds && number >= FIRST_SECOND && number <= LAST_SECOND)) {
      return 1;
    }
    long unit = Epochs.perSecond(number);
    if (unit == 0) {
      throw new Misfit(
          "it is no time from 1980 to 2286 in Unix seconds, milliseconds, microseconds or"
              + " nanoseconds; write it as 2024-01-31 13:45:00, or make the field an integer");
    }
    return unit;
  }

  private void addTicks(long ticks, long perSecond, Zoning zoning, ColumnBuilder out) {
    long seconds = requireInRange(Math.floorDiv(ticks, perSecond));
    add(
        zoning.unixSeconds(seconds, conventions.zone()),
        Epochs.nanosInSecond(ticks, perSecond),
        out);
  }

  private static long requireInRange(long seconds) {
    if (seconds < FIRST_SECOND || seconds > LAST_SECOND) {
      throw new Misfit("it is outside the years 1 to 9999");
    }
    return seconds;
  }

  private void add(long seconds, long nanos, ColumnBuilder out) {
    requireInRange(seconds);
    if (inSeconds && nanos != 0) {
      throw new Misfit("it has a fraction of a second, which only a datetime field keeps");
    }
    if (nanos % 1000 != 0 && !droppedDigits) {
      droppedDigits = true;
      notices.add("Times in " + field.name() + " were cut to whole microseconds.");
    }
    out.addLong(inSeconds ? seconds : seconds * MICROS_PER_SECOND + nanos / 1000);
  }
}
