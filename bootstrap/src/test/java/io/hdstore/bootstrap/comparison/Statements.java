package io.hdstore.bootstrap.comparison;

import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Random statements, each with one right answer: every order is total, and every result is small.
 */
final class Statements {
  private static final List<Schema> DATASETS =
      List.of(
          Tables.EVENTS,
          Tables.EVENTS,
          Tables.EVENTS,
          Tables.LOGS,
          Tables.LOGS,
          Tables.TENANTS,
          Tables.SHARDS);

  private final Dice dice;
  private final RandomData data;
  private final Schema dataset;
  private final String table;
  private final Terms terms;

  /**
   * Statements about one dataset. The dice decide their shape and the data most of their literals,
   * so equal dice give statements that a plan kept from an earlier one could be mistaken for.
   */
  Statements(Dice dice, RandomData data) {
    this.dice = dice;
    this.data = data;
    this.dataset = dice.of(DATASETS);
    this.table = dataset.id();
    this.terms = new Terms(dice, data, dataset, "");
  }

  Sql any() {
    return switch (dice.below(26)) {
      case 0, 1, 2 -> Sql.unordered("SELECT count(*), sum(id) FROM " + table + where());
      case 3 ->
          Sql.unordered(
              "SELECT %s FROM %s WHERE (%s) AND %s"
                  .formatted(columns(1, 4), table, predicate(), fewRows()));
      case 4 -> search();
      case 5, 6, 7 -> topRows();
      case 8, 9, 10, 11 -> dashboard();
      case 12, 13, 14 -> topGroups();
      case 15 ->
          Sql.unordered(
              "SELECT %s FROM %s%s"
                  .formatted(list(dice.some(1, 4, this::measure)), table, where()));
      case 16 -> fallible();
      case 17 -> join();
      default -> new Templates(dice, data, dataset).any();
    };
  }

  /** One row that is true if {@code p}, {@code NOT p} and {@code p IS NULL} add up to the table. */
  Sql partition() {
    String rows = "(SELECT count(*) + coalesce(sum(id), 0) FROM " + table;
    return Sql.unordered(
        "SELECT %1$s WHERE %2$s) + %1$s WHERE NOT (%2$s)) + %1$s WHERE (%2$s) IS NULL) = %1$s)"
            .formatted(rows, predicate()));
  }

  private Sql search() {
    Field field =
        dice.of(List.of(Tables.V4, Tables.IP, Tables.LABEL, Tables.SIZE, dice.of(Tables.INTEGERS)));
    String literal = new Literals(dice, data, dataset).exact(field);
    return Sql.ordered(
        "SELECT id, %s FROM %s WHERE %s = %s ORDER BY 1 LIMIT 500"
            .formatted(columns(1, 3), table, field.name(), literal));
  }

  private Sql topRows() {
    List<String> columns =
        new ArrayList<>(dice.some(1, 3, dice.percent(75) ? terms::anyField : terms::any));
    if (dice.percent(40)) {
      columns.addFirst(dataset.batchField().name());
    }
    List<Integer> positions = IntStream.rangeClosed(1, columns.size()).boxed().toList();
    return Sql.ordered(
        "SELECT %s%s FROM %s%s%s"
            .formatted(
                dice.percent(10) ? "DISTINCT " : "",
                list(columns),
                table,
                where(),
                top(positions)));
  }

  /** The shapes that summaries can answer, and some that they nearly can. */
  private Sql dashboard() {
    Field category = dice.of(Tables.CATEGORIES);
    List<String> keys = new ArrayList<>();
    if (dice.percent(60)) {
      keys.add(terms.timeBucket());
    }
    if (dice.percent(50)) {
      keys.add(dice.percent(85) ? category.name() : terms.category());
    }
    List<String> columns = new ArrayList<>(keys);
    columns.addAll(
        dice.some(
            1,
            3,
            () -> plainMeasure() + (dice.percent(15) ? filter(terms.comparison(category)) : "")));
    String condition =
        (dice.percent(80) ? terms.window() : "true")
            + (dice.percent(35) ? " AND " + terms.comparison(category) : "");
    return Sql.unordered(
        "SELECT %s FROM %s WHERE %s%s"
            .formatted(list(columns), table, condition, groupBy(keys.size())));
  }

  private Sql topGroups() {
    List<String> keys =
        dice.some(
            1,
            3,
            () ->
                dice.percent(15)
                    ? terms.timeBucket()
                    : dice.percent(40) ? terms.category() : terms.any());
    List<String> measures = new ArrayList<>(dice.some(1, 3, this::measure));
    if (dice.percent(25)) {
      measures.addFirst(
          dice.of("%s * 8 / 60", "%s / 1e6", "5e-1 * %s", "%s // 7", "round(%s / 1024, 1)")
              .formatted(dice.of("count(*)", "sum(size)", "max(size)")));
    }
    List<Integer> positions =
        new ArrayList<>(IntStream.rangeClosed(1, keys.size()).boxed().toList());
    // An average's last digit may differ, so it decides no order.
    if (!measures.getFirst().startsWith("avg") && dice.percent(75)) {
      positions.addFirst(keys.size() + 1);
    }
    String having = dice.percent(15) ? " HAVING count(*) " + dice.of("> 1", "= 1", ">= 100") : "";
    return Sql.ordered(
        "SELECT %s, %s FROM %s%s%s%s%s"
            .formatted(
                list(keys),
                list(measures),
                table,
                where(),
                groupBy(keys.size()),
                having,
                top(positions)));
  }

  /**
   * Every row that passes the filter is evaluated, and no other, so an overflow is certain or
   * absent.
   */
  private Sql fallible() {
    String form =
        dice.of(
            "SELECT sum(%s) FROM %s%s",
            "SELECT count(DISTINCT %s) FROM %s%s",
            "SELECT count(*) FROM (SELECT %s, count(*) FROM %s%s GROUP BY 1)");
    return Sql.fallible(form.formatted(terms.fallible(), table, where()));
  }

  private Sql join() {
    Terms left = new Terms(dice, data, dataset, "a.");
    Terms right = new Terms(dice, data, Tables.TENANTS, "b.");
    Field key = dice.of(Tables.FIELDS);
    Field otherKey =
        key.kind() == Kind.ADDRESS
            ? dice.of(Tables.ADDRESSES)
            : key.type().isInteger() && dice.percent(30) ? dice.of(Tables.INTEGERS) : key;
    String equal = left.name(key) + " = " + right.name(otherKey);
    String small = "(SELECT * FROM tenants WHERE id % 8 = " + dice.below(8) + ") b";
    String from =
        switch (dice.below(4)) {
          case 0 ->
              " WHERE %s%s IN (SELECT %s FROM tenants b WHERE %s)"
                  .formatted(
                      left.name(key),
                      dice.of("", "", " NOT"),
                      right.name(otherKey),
                      right.predicate(0));
          case 1 ->
              " WHERE %sEXISTS (SELECT 1 FROM tenants b WHERE %s AND (%s))"
                  .formatted(dice.of("", "NOT "), equal, right.predicate(0));
          default ->
              " %s JOIN %s ON %s AND (%s) WHERE %s"
                  .formatted(
                      dice.of("INNER", "INNER", "LEFT", "RIGHT", "FULL"),
                      Tables.CATEGORIES.contains(key) || dice.percent(30) ? small : "tenants b",
                      equal,
                      dice.percent(40) ? "true" : dice.of(List.of(left, right)).predicate(0),
                      dice.of(List.of(left, right)).predicate(dice.below(2)));
        };
    return Sql.unordered("SELECT count(*), sum(a.id) FROM " + table + " a" + from);
  }

  private String measure() {
    String call =
        switch (dice.below(10)) {
          case 0 -> "count(DISTINCT " + terms.any() + ")";
          case 1 -> dice.of("min", "max", "count") + "(" + terms.any() + ")";
          case 2, 3 -> dice.of("sum(", "sum(", "avg(", "sum(DISTINCT ") + terms.whole() + ")";
          case 4 ->
              dice.of("quantile_disc(%s, 0.95)", "quantile_disc(%s, 0)", "quantile(%s, 0.5)")
                  .formatted(terms.whole());
          default -> plainMeasure();
        };
    return call + (dice.percent(20) ? filter(terms.predicate(dice.below(2))) : "");
  }

  private String plainMeasure() {
    return switch (dice.below(8)) {
      case 0, 1 -> "count(*)";
      case 2 -> "sum(size)";
      case 3 -> dice.of("sum", "avg") + "(price)";
      case 4, 5 -> dice.of("sum", "sum", "avg") + "(" + dice.of(Tables.INTEGERS).name() + ")";
      default -> dice.of("min", "max", "count") + "(" + terms.anyField() + ")";
    };
  }

  private String top(List<Integer> positions) {
    List<String> keys =
        positions.stream()
            .map(
                position ->
                    position
                        + dice.of("", " DESC")
                        + dice.of("", "", " NULLS FIRST", " NULLS LAST"))
            .toList();
    return " ORDER BY "
        + list(keys)
        + " LIMIT "
        + dice.of(0, 1, 5, 10, 10, 100, 3000)
        + (dice.percent(15) ? " OFFSET " + dice.of(1, 50) : "");
  }

  private String where() {
    return switch (dice.below(8)) {
      case 0 -> "";
      case 1 -> " WHERE " + terms.window();
      case 2, 3 -> " WHERE " + terms.window() + " AND (" + predicate() + ")";
      default -> " WHERE " + predicate();
    };
  }

  private String predicate() {
    return terms.predicate(dice.of(0, 0, 0, 1, 1, 2, 3));
  }

  private String fewRows() {
    return "id % 23 = " + dice.below(23);
  }

  private String columns(int least, int most) {
    return list(dice.some(least, most, terms::any));
  }

  private static String filter(String condition) {
    return " FILTER (WHERE " + condition + ")";
  }

  private static String groupBy(int keys) {
    return keys == 0
        ? ""
        : " GROUP BY " + list(IntStream.rangeClosed(1, keys).mapToObj(Integer::toString).toList());
  }

  private static String list(List<String> items) {
    return String.join(", ", items);
  }
}
