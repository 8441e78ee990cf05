package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Value;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Time buckets. A time is microseconds, and one that falls on whole seconds is kept in the form
 * {@code seconds * 1000000}, so that later steps can go on in seconds.
 */
public final class Times {
  static final long MICROS = 1_000_000;
  static final long DAY = 86_400;

  /** {@code time_bucket} counts from Monday, 3 January 2000, in UTC whatever the session's zone. */
  private static final long BUCKET_ORIGIN = 946_857_600;

  /** {@code to_timestamp} passes through a double, which is exact from the year 1 to 9999. */
  private static final long FIRST_SECOND = -62_135_596_800L;

  private static final long LAST_SECOND = 253_402_300_799L;

  /** Since 1973 every zone's offset has been a whole number of minutes. */
  private static final long FIRST_WHOLE_MINUTE_ZONES = 94_694_400;

  private static final Map<String, Long> UNITS =
      Map.of("second", 1L, "minute", 60L, "hour", 3600L, "day", DAY, "week", 7 * DAY);

  private static final Map<String, Cycle> CYCLES =
      Map.of(
          "minute", new Cycle(60, 60, 0, 0),
          "hour", new Cycle(3600, 24, 0, 0),
          "dow", new Cycle(DAY, 7, 4, 0),
          "dayofweek", new Cycle(DAY, 7, 4, 0),
          "isodow", new Cycle(DAY, 7, 3, 1));

  /**
   * @param step in seconds
   * @param atEpoch how many steps into the cycle 1970 began
   * @param first the number of the cycle's first step
   */
  private record Cycle(long step, long steps, long atEpoch, long first) {}

  private Times() {}

  /** {@code to_timestamp}. */
  public static @Nullable Term fromSeconds(Term number) {
    Expression whole =
        number.isInteger() ? number.expression() : Numbers.wholeIn(number.expression());
    return whole == null
        ? null
        : ofSeconds(new Expression.Checked(whole, FIRST_SECOND, LAST_SECOND));
  }

  /** The Unix seconds of a time that has no fraction, or null. */
  public static @Nullable Expression secondsIn(Term time) {
    return time.name() == Name.TIMESTAMPTZ
            && time.expression() instanceof Expression.Arithmetic product
            && product.operator() == Operator.MULTIPLY
        ? product.left()
        : null;
  }

  /** The start of the time's minute, which is all that a calendar needs, in any zone. */
  public static Term minuteOf(Term time) {
    Term minute = floor(time, 60, 0);
    return ofSeconds(
        new Expression.Checked(
            Objects.requireNonNull(secondsIn(minute)), FIRST_WHOLE_MINUTE_ZONES, LAST_SECOND));
  }

  static @Nullable Term epoch(Term time) {
    Expression seconds = secondsIn(time);
    return seconds == null ? null : Numbers.real(seconds);
  }

  static @Nullable Term bucket(Term width, Term time) {
    if (time.name() != Name.TIMESTAMPTZ
        || width.name() != Name.INTERVAL
        || !(width.value() instanceof Value.Whole(long monthsAndDays, long micros))) {
      return null;
    }
    boolean days = micros == 0 && monthsAndDays > 0 && monthsAndDays < 100_000;
    boolean seconds = monthsAndDays == 0 && micros > 0 && micros % MICROS == 0;
    return days || seconds
        ? floor(time, days ? monthsAndDays * DAY : micros / MICROS, BUCKET_ORIGIN)
        : null;
  }

  /** {@code date_trunc}, which follows the session's clock, so that must never be put forward. */
  static @Nullable Term truncate(String unit, Term time, ZoneId zone) {
    Long width = UNITS.get(Nodes.lower(unit));
    if (width == null
        || time.name() != Name.TIMESTAMPTZ
        || !(zone.normalized() instanceof ZoneOffset offset)) {
      return null;
    }
    return floor(time, width, BUCKET_ORIGIN - offset.getTotalSeconds());
  }

  /** {@code date_part} for the parts that repeat with a fixed period, in a zone as above. */
  static @Nullable Term part(String unit, Term time, ZoneId zone) {
    Cycle cycle = CYCLES.get(Nodes.lower(unit));
    Expression steps = cycle == null ? null : stepsOnClock(time, cycle.step(), zone);
    if (cycle == null || steps == null) {
      return null;
    }
    // Whole cycles from before the year 1 keep the remainder from being negative.
    long earlier = Math.ceilDiv(-FIRST_SECOND, cycle.step() * cycle.steps()) * cycle.steps();
    Expression place =
        apply(Operator.REMAINDER, plus(steps, earlier + cycle.atEpoch()), cycle.steps());
    return Term.of(plus(place, cycle.first()), Name.BIGINT);
  }

  /** A cast to a date, in a zone as above. */
  static @Nullable Term date(Term time, ZoneId zone) {
    Expression days = stepsOnClock(time, DAY, zone);
    return days == null ? null : Term.of(days, Name.DATE);
  }

  /** Counts from 1970 on the zone's clock. */
  private static @Nullable Expression stepsOnClock(Term time, long step, ZoneId zone) {
    return time.name() == Name.TIMESTAMPTZ
            && !time.isConstant()
            && zone.normalized() instanceof ZoneOffset offset
        ? new Expression.Checked(
            steps(time, step, -offset.getTotalSeconds()), FIRST_SECOND / step, LAST_SECOND / step)
        : null;
  }

  private static Term floor(Term time, long width, long origin) {
    long shift = Math.floorMod(origin, width);
    return ofSeconds(plus(apply(Operator.MULTIPLY, steps(time, width, shift), width), shift));
  }

  /** The whole steps from an origin to the time. Both numbers are seconds. */
  private static Expression steps(Term time, long step, long origin) {
    Expression seconds = secondsIn(time);
    long scale = seconds == null ? MICROS : 1;
    Expression source = seconds == null ? time.expression() : seconds;
    return apply(Operator.FLOOR_DIVIDE, plus(source, -origin * scale), step * scale);
  }

  private static Term ofSeconds(Expression seconds) {
    return Term.of(apply(Operator.MULTIPLY, seconds, MICROS), Name.TIMESTAMPTZ);
  }

  private static Expression plus(Expression operand, long amount) {
    return amount == 0 ? operand : apply(Operator.ADD, operand, amount);
  }

  private static Expression apply(Operator operator, Expression left, long right) {
    return new Expression.Arithmetic(operator, left, Expression.of(right));
  }
}
