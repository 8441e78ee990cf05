package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/**
 * Random expressions over one dataset. None of them can fail, because whether a failing one is
 * reached depends on the plan; {@link #fallible} gives those for the statements where it does not.
 */
final class Terms {
  private final Dice dice;
  private final RandomData data;
  private final Schema dataset;
  private final Literals literals;
  private final String qualifier;

  /**
   * @param bits enough for the magnitude of any of its values
   * @param capacity the bits that its SQL type is sure to have
   */
  private record Whole(String sql, int bits, int capacity) {
    Whole widenedTo(int needed) {
      if (needed <= capacity) {
        return this;
      }
      return needed <= 63
          ? new Whole(sql + "::BIGINT", bits, 63)
          : new Whole(sql + "::HUGEINT", bits, 127);
    }
  }

  /**
   * @param qualifier what goes before a field's name, such as {@code a.}
   */
  Terms(Dice dice, RandomData data, Schema dataset, String qualifier) {
    this.dice = dice;
    this.data = data;
    this.dataset = dataset;
    this.literals = new Literals(dice, data, dataset);
    this.qualifier = qualifier;
  }

  String name(Field field) {
    return qualifier + field.name();
  }

  String anyField() {
    return name(dice.of(Tables.FIELDS));
  }

  String any() {
    return switch (dice.below(12)) {
      case 0, 1 -> whole();
      case 2 -> real();
      case 3 -> literals.network(name(dice.of(Tables.ADDRESSES)));
      case 4 -> category();
      case 5 -> {
        Field field = dice.of(Tables.INTEGERS);
        yield "coalesce(%s, %s)".formatted(name(field), literals.exact(field));
      }
      default -> anyField();
    };
  }

  /** A term with few values. */
  String category() {
    return switch (dice.below(12)) {
      case 0 ->
          "CASE WHEN %s THEN 'a' WHEN %s THEN '' %s END"
              .formatted(predicate(0), predicate(0), dice.of("", "ELSE 'é'"));
      case 1 -> "(" + predicate(1) + ")";
      case 2 -> "(" + whole() + " % " + dice.of(2, 7) + ")";
      case 3 -> "coalesce(" + name(Tables.GRADE) + ", 0)";
      default -> name(dice.of(Tables.CATEGORIES));
    };
  }

  String timeBucket() {
    int width = dice.of(10, 60, 60, 90, 300, 300, 3600, 86_400);
    String ts = name(Tables.TS);
    boolean datetime = dice.percent(dataset.equals(Tables.LOGS) ? 90 : 10);
    String time = datetime ? name(Tables.SEEN) : "to_timestamp(" + ts + ")";
    return switch (dice.below(datetime ? 4 : 10)) {
      case 0, 1 -> "time_bucket(INTERVAL %d SECOND, %s)".formatted(width, time);
      case 2 ->
          "date_trunc('%s', %s)"
              .formatted(dice.of("second", "minute", "hour", "hour", "day", "week", "month"), time);
      case 3 -> dice.of("%s::DATE", "hour(%s)", "floor(epoch(%s) / 300) * 300").formatted(time);
      case 4 -> "%s // %d".formatted(ts, width);
      case 5 -> "%s // %d * %2$d".formatted(ts, width);
      case 6 -> "floor(%s / %d) * %2$d".formatted(ts, width);
      default -> "%1$s - %1$s %% %2$d".formatted(ts, width);
    };
  }

  String partOfTime() {
    return dice.of(
            "hour(%s)",
            "minute(%s)",
            "dayofweek(%s)",
            "extract(isodow FROM %s)",
            "date_part('DOW', %s)",
            "%s::DATE",
            "dayname(%s)",
            "yearweek(%s)",
            "hour(%s AT TIME ZONE 'Australia/Eucla')",
            "strftime(%s, '%%d %%H:%%M %%z')",
            "strftime(%s, '%%S')")
        .formatted(dice.of(name(Tables.SEEN), "to_timestamp(" + name(Tables.TS) + ")"));
  }

  String whole() {
    return whole(dice.of(1, 1, 2, 3)).sql();
  }

  /** Arithmetic or a cast that some values overflow. */
  String fallible() {
    String left = name(dice.of(Tables.INTEGERS));
    return switch (dice.below(6)) {
      case 0 -> left + " * " + dice.of(-1, 200, 100_000, Integer.MAX_VALUE);
      case 1 -> left + dice.of(" + ", " - ", " * ", " // ", " % ") + name(dice.of(Tables.INTEGERS));
      case 2 -> left + "::" + dice.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UINTEGER");
      case 3 -> dice.of("-", "abs") + "(" + left + ")";
      case 4 -> left + " << " + dice.of(1, 8, 40);
      default -> name(dice.of(Tables.REALS)) + "::" + dice.of("INTEGER", "BIGINT");
    };
  }

  String predicate(int depth) {
    if (depth == 0) {
      return dice.percent(70) ? comparison(dice.of(Tables.FIELDS)) : computed();
    }
    String inner = "(" + predicate(dice.below(depth)) + ")";
    return switch (dice.below(10)) {
      case 0, 1, 2 -> inner + " AND (" + predicate(depth - 1) + ")";
      case 3, 4, 5 -> inner + " OR (" + predicate(depth - 1) + ")";
      case 6, 7 -> "NOT " + inner;
      case 8 ->
          inner
              + dice.of(
                  " = false", " <> true", " IS NOT TRUE", " IS FALSE", " IS NULL", " IS NOT FALSE");
      default -> "CASE WHEN %s THEN %s ELSE %s END".formatted(inner, predicate(0), predicate(0));
    };
  }

  /** Bounds on the time, often at the edges of batches. */
  String window() {
    long from = data.sampleTime(-600, RandomData.SECONDS / 2);
    long to = data.sampleTime(RandomData.SECONDS / 3, 2 * RandomData.SECONDS);
    boolean datetime = dataset.equals(Tables.LOGS);
    return dice.of(
            "%1$s >= %2$s AND %1$s < %3$s",
            "%1$s > %2$s AND %1$s <= %3$s", "%s BETWEEN %s AND %s", "%s >= %s")
        .formatted(
            name(datetime ? Tables.SEEN : Tables.TS),
            datetime ? literals.micros(from * 1_000_000) : literals.seconds(from),
            datetime ? literals.micros(to * 1_000_000) : literals.seconds(to));
  }

  /** The day, or a longer period, of a time against dates and times. */
  String calendar() {
    String time = dice.percent(50) ? name(Tables.SEEN) : "to_timestamp(" + name(Tables.TS) + ")";
    String start =
        "date_trunc('%s', %s)"
            .formatted(dice.of("day", "day", "day", "week", "month", "quarter", "year"), time);
    String period = dice.of(time + "::DATE", time + "::DATE", start, start, start + "::DATE");
    String not = dice.percent(25) ? " NOT" : "";
    return switch (dice.below(7)) {
      case 0, 1 -> "%s%s BETWEEN %s AND %s".formatted(period, not, literals.day(), literals.day());
      case 2 ->
          "%s%s IN (%s)".formatted(period, not, String.join(", ", dice.some(1, 3, literals::day)));
      case 3 -> "%s IS%s DISTINCT FROM %s".formatted(period, not, literals.day());
      case 4 -> literals.day() + operator() + period;
      default -> period + operator() + literals.day();
    };
  }

  /** The field against literals. */
  String comparison(Field field) {
    String name = name(field);
    String not = dice.percent(25) ? " NOT" : "";
    return switch (dice.below(12)) {
      case 0 -> name + dice.of(" IS NULL", " IS NOT NULL");
      case 1 -> "%s IS%s DISTINCT FROM %s".formatted(name, not, literals.near(field));
      case 2 ->
          "%s%s BETWEEN %s AND %s".formatted(name, not, literals.near(field), literals.near(field));
      case 3, 4 -> {
        List<String> list = dice.some(1, dice.of(3, 3, 40), () -> literals.exact(field));
        yield "%s%s IN (%s%s)"
            .formatted(name, not, String.join(", ", list), dice.percent(10) ? ", NULL" : "");
      }
      case 5 -> literals.near(field) + operator() + name;
      case 6, 7 -> name + " = " + literals.near(field);
      default -> name + operator() + literals.near(field);
    };
  }

  private String computed() {
    return switch (dice.below(12)) {
      case 10, 11 -> calendar();
      case 0 -> whole() + operator() + dice.of("0", "1", "100", "-3", "2.5", "65536");
      case 1 -> twoWholes();
      case 2 ->
          real()
              + operator()
              + dice.of("0", "0.1", "100", "'NaN'::DOUBLE", name(dice.of(Tables.REALS)));
      case 3 -> name(dice.of(Tables.ADDRESSES)) + operator() + name(dice.of(Tables.ADDRESSES));
      case 4, 5 -> {
        Field field = dice.of(Tables.ADDRESSES);
        yield literals.inNetwork(name(field), field);
      }
      case 6, 7 -> text(dice.of(List.of(Tables.LABEL, Tables.LABEL, Tables.TENANT)));
      case 8 -> name(Tables.FLAG);
      default -> window();
    };
  }

  /**
   * On Arm, DuckDB 2.0 compares two HUGEINT columns wrongly, but their difference with 0 rightly.
   */
  private String twoWholes() {
    return Sql.either("%1$s%2$s%3$s", "(%1$s::HUGEINT - %3$s)%2$s0")
        .formatted(whole(), operator(), whole());
  }

  private String text(Field field) {
    String name = name(field);
    int[] points = literals.value(field).toString().codePoints().toArray();
    int cut = dice.below(points.length + 1);
    String head = new String(points, 0, cut);
    String tail = new String(points, cut, points.length - cut);
    String pattern =
        dice.of(
            head + "%",
            "%" + tail,
            "%" + tail + "%",
            head + "_%",
            "_" + tail,
            head + "%" + tail,
            "_");
    return switch (dice.below(8)) {
      case 0 -> "starts_with(%s, %s)".formatted(name, Literals.quoted(head));
      case 1 ->
          dice.of("contains", "ends_with") + "(%s, %s)".formatted(name, Literals.quoted(tail));
      case 2 -> dice.of("lower(%s) = 'acme'", "length(%s) < 3", "%s || 'b' = 'ab'").formatted(name);
      default ->
          name + dice.of(" LIKE ", " LIKE ", " NOT LIKE ", " ILIKE ") + Literals.quoted(pattern);
    };
  }

  String operator() {
    return dice.of(" = ", " <> ", " < ", " <= ", " > ", " >= ");
  }

  private String real() {
    String field = name(dice.of(Tables.REALS));
    return switch (dice.below(6)) {
      case 0 -> "(%s / %s)".formatted(whole(0).sql(), whole(0).sql());
      case 1 -> dice.of("floor", "abs", "-") + "(" + field + ")";
      case 2 ->
          "("
              + field
              + dice.of(" + ", " - ", " * ", " / ")
              + dice.of("2", "0.1", "0", name(Tables.PRICE))
              + ")";
      case 3 -> whole(0).sql() + "::DOUBLE";
      case 4 -> "floor(%s / %d)".formatted(whole(0).sql(), dice.of(3, 1000));
      default -> field;
    };
  }

  private Whole whole(int depth) {
    if (depth == 0) {
      Field field = dice.of(Tables.INTEGERS);
      int capacity =
          switch (field.type().sqlType().name()) {
            case SMALLINT -> 15;
            case INTEGER -> 31;
            case BIGINT -> 63;
            default -> 127;
          };
      return new Whole(name(field), 8 * field.type().width(), capacity);
    }
    Whole left = whole(depth - 1);
    int small = dice.of(1, 2, 7, 60, 255, 1000);
    Whole right = dice.percent(60) ? new Whole(Integer.toString(small), 10, 15) : whole(0);
    int larger = Math.max(left.bits(), right.bits());
    return switch (dice.below(8)) {
      case 0 -> combine(left, dice.of("(%s + %s)", "(%s - %s)"), right, larger + 1);
      case 1 -> combine(left, "(%s * %s)", right, left.bits() + right.bits());
      case 2 ->
          combine(
              left, dice.of("(%s // nullif(%s, 0))", "(%s %% nullif(%s, 0))"), right, larger + 1);
      case 3 -> combine(left, dice.of("(%s & %s)", "(%s | %s)", "xor(%s, %s)"), right, larger + 1);
      case 4 ->
          combine(
              left,
              dice.of("least(%s, %s)", "greatest(%s, %s)", "coalesce(%s, %s)"),
              right,
              larger);
      case 5 -> {
        String sql =
            "CASE WHEN %s THEN %s ELSE %s END"
                .formatted(comparison(dice.of(Tables.FIELDS)), left.sql(), right.sql());
        yield new Whole(sql, larger, Math.max(left.capacity(), right.capacity()));
      }
      default ->
          new Whole(
              "("
                  + left.sql()
                  + dice.of(" % " + small, " // " + small, " & " + small, " >> " + dice.below(12))
                  + ")",
              Math.max(left.bits(), 10),
              left.capacity());
    };
  }

  /** Stays far enough below 128 bits for the result to be summed. */
  private static Whole combine(Whole left, String form, Whole right, int bits) {
    if (bits > 100) {
      return left;
    }
    Whole wide = bits <= right.capacity() ? left : left.widenedTo(bits);
    return new Whole(
        form.formatted(wide.sql(), right.sql()), bits, Math.max(wide.capacity(), right.capacity()));
  }
}
