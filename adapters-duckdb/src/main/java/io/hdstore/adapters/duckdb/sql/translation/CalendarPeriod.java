package io.hdstore.adapters.duckdb.sql.translation;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.SqlType.Name;
import io.hdstore.domain.value.Value;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.time.temporal.TemporalAdjuster;
import java.time.temporal.TemporalAdjusters;
import java.time.zone.ZoneOffsetTransition;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The day, week, month, quarter or year of a time field, as {@code date_trunc} or a cast to a date
 * gives it. It never falls as the time rises, so comparing it with a constant bounds the time.
 *
 * @param type DATE or TIMESTAMPTZ
 */
record CalendarPeriod(Term time, Unit unit, Name type) {
  private static final Unit DAY = new Unit("day", day -> day, Period.ofDays(1));
  private static final Map<String, Unit> UNITS =
      Map.of(
          "day", DAY,
          "week", new Unit("week", DayOfWeek.MONDAY, Period.ofWeeks(1)),
          "month", new Unit("month", TemporalAdjusters.firstDayOfMonth(), Period.ofMonths(1)),
          "quarter",
              new Unit("quarter", day -> day.with(IsoFields.DAY_OF_QUARTER, 1), Period.ofMonths(3)),
          "year", new Unit("year", TemporalAdjusters.firstDayOfYear(), Period.ofYears(1)));

  /** Each of these is converted to the later ones. */
  private static final List<Name> TYPES = List.of(Name.DATE, Name.TIMESTAMP, Name.TIMESTAMPTZ);

  /** Constants far from today, and the infinite ones, are left to DuckDB. */
  private static final long FIRST_DAY = LocalDate.of(1900, 1, 1).toEpochDay();

  private static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();

  record Unit(String name, TemporalAdjuster firstDay, Period length) {}

  /** In Unix seconds, when the period reaches a constant, and when it passes it. */
  record Crossing(long reaches, long passes) {}

  static @Nullable CalendarPeriod of(ObjectNode node, Translator translator) {
    boolean isDate = Nodes.is(node, "CAST") && Nodes.castType(node).equals("DATE");
    ObjectNode inner = isDate ? Nodes.child(node, "child") : node;
    Unit unit = isDate ? DAY : null;
    if (isCall(inner, "date_trunc", 2)) {
      List<ObjectNode> arguments = Nodes.arguments(inner);
      unit = UNITS.get(Nodes.lower(Nodes.literalText(arguments.getFirst())));
      inner = arguments.getLast();
    }
    if (unit == null) {
      return null;
    }
    ObjectNode field = isCall(inner, "to_timestamp", 1) ? Nodes.arguments(inner).getFirst() : inner;
    Term time = Nodes.is(field, "COLUMN_REF") ? translator.translate(inner) : null;
    return time == null || time.name() != Name.TIMESTAMPTZ
        ? null
        : new CalendarPeriod(time, unit, isDate ? Name.DATE : Name.TIMESTAMPTZ);
  }

  /** The values in the one type that DuckDB compares them all in, or null if we do not know it. */
  @Nullable List<Term> inCommonType(List<Term> values, Constants constants) {
    int widest = TYPES.indexOf(type);
    for (Term value : values) {
      boolean adapts = value.literal() && (value.isNull() || value.name() == Name.TEXT);
      if (!value.isConstant() || !(adapts || Comparisons.isTime(value))) {
        return null;
      }
      widest = Math.max(widest, TYPES.indexOf(value.name()));
    }
    List<Term> converted = new ArrayList<>();
    for (Term value : values) {
      Term one = constants.cast(value, TYPES.get(widest));
      if (one == null) {
        return null;
      }
      converted.add(one);
    }
    return converted;
  }

  /**
   * @param constant one that {@link #inCommonType} gave
   */
  @Nullable Crossing crossing(Term constant, Evaluator evaluator) {
    if (!(constant.value() instanceof Value.Whole value)) {
      return null;
    }
    boolean isDate = constant.name() == Name.DATE;
    long days = isDate ? value.low() : Math.floorDiv(value.low(), Times.DAY * Times.MICROS);
    if (days < FIRST_DAY || days > LAST_DAY) {
      return null;
    }
    Instant instant =
        isDate
            ? Instant.ofEpochSecond(days * Times.DAY)
            : Instant.EPOCH.plus(value.low(), ChronoUnit.MICROS);
    ZoneId zone = evaluator.zone().normalized();
    ZoneId shownIn = constant.name() == Name.TIMESTAMPTZ ? zone : ZoneOffset.UTC;
    LocalDate first = LocalDate.ofInstant(instant, shownIn).with(unit.firstDay());
    LocalDate next = first.plus(unit.length());
    // Of two midnights, DuckDB gives the later as the period's value.
    int order =
        instant.compareTo(first.atStartOfDay(shownIn).withLaterOffsetAtOverlap().toInstant());
    Crossing crossing =
        new Crossing(
            (order <= 0 ? first : next).atStartOfDay(zone).toEpochSecond(),
            (order < 0 ? first : next).atStartOfDay(zone).toEpochSecond());
    return zone instanceof ZoneOffset
            || (beginsOnce(first, zone)
                && beginsOnce(next, zone)
                && isConfirmed(crossing, constant.name(), value.low(), evaluator))
        ? crossing
        : null;
  }

  /**
   * A few zones have put their clocks back into the day before. Others put them back to midnight,
   * and what DuckDB then makes of a test of date_trunc depends on how it rewrites the statement.
   */
  private boolean beginsOnce(LocalDate day, ZoneId zone) {
    LocalDateTime midnight = day.atStartOfDay();
    ZoneOffsetTransition change = zone.getRules().getTransition(midnight);
    return change == null
        || change.isGap()
        || (type == Name.DATE && change.getDateTimeAfter().equals(midnight));
  }

  /** DuckDB has its own copy of the zones' rules, which may be of another year than Java's. */
  private boolean isConfirmed(
      Crossing crossing, Name constantType, long value, Evaluator evaluator) {
    ObjectNode constant =
        Build.call("make_" + Nodes.lower(constantType.name()), Build.integer(value));
    Term agrees =
        evaluator.fold(
            Build.conjunction(
                "CONJUNCTION_AND",
                List.of(
                    testAt(crossing.reaches() - 1, "COMPARE_LESSTHAN", constant),
                    testAt(crossing.reaches(), "COMPARE_GREATERTHANOREQUALTO", constant),
                    testAt(crossing.passes() - 1, "COMPARE_LESSTHANOREQUALTO", constant),
                    testAt(crossing.passes(), "COMPARE_GREATERTHAN", constant))));
    return agrees != null && agrees.expression().equals(Expression.TRUE);
  }

  private ObjectNode testAt(long second, String comparison, ObjectNode constant) {
    ObjectNode at = Build.call("to_timestamp", Build.integer(second));
    ObjectNode start = Build.call("date_trunc", Build.string(unit.name()), at);
    return Build.comparison(comparison, Build.cast(start, type), constant.deepCopy());
  }

  private static boolean isCall(ObjectNode node, String function, int arguments) {
    return Nodes.function(node).equals(function)
        && Translator.isPlain(node)
        && Nodes.arguments(node).size() == arguments;
  }
}
