package io.hdstore.domain.merging;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.expression.Operator;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Finds the groups with the greatest count or sum without moving all groups. Each node lists its
 * own leaders, and a group that a list leaves out has there at most what the list's last one has.
 * That bounds every group's total, and shows which few can be among the first.
 */
public final class Leaders {
  private static final int LEAST_LIST = 500;
  private static final long MAX_LIMIT = 10_000;

  private final Division division;
  private final Measure ranking;
  private final int listSize;

  /** What the lists show. */
  public sealed interface Outcome {}

  /** The lists are rows of the division's one part, and hold all of every group that matters. */
  public record Complete() implements Outcome {}

  /** Only the groups of this division matter, and the nodes must be asked for all of them. */
  public record Open(Division contenders) implements Outcome {}

  private Leaders(Division division, Measure ranking) {
    this.division = division;
    this.ranking = ranking;
    this.listSize = (int) Math.max(LEAST_LIST, 16 * division.scan().limit());
  }

  /** Null unless the scan wants the first few groups by a falling count or sum of whole numbers. */
  public static @Nullable Leaders of(Division division) {
    Scan scan = division.scan();
    int keys = division.keys().size();
    if (hasFewGroups(division)
        || !division.having().isEmpty()
        || scan.order().isEmpty()
        || scan.limit() == 0
        || scan.limit() > MAX_LIMIT) {
      return null;
    }
    Scan.SortKey first = scan.order().getFirst();
    if (first.column() < keys || !first.descending()) {
      return null;
    }
    Measure ranking = division.measures().get(first.column() - keys);
    boolean grows =
        switch (ranking.aggregate()) {
          case COUNT, COUNT_DISTINCT -> true;
          case SUM -> !first.nullsFirst() && keepsSign(ranking.argument());
          case MIN, MAX, AVG, DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT -> false;
        };
    return grows ? new Leaders(division, ranking) : null;
  }

  /** Moving a group for each port or the like costs less than perhaps reading the rows again. */
  private static boolean hasFewGroups(Division division) {
    int bytes = 0;
    for (Expression key : division.keys()) {
      bytes +=
          key instanceof Expression.FieldValue(Field field) && field.width() > 0
              ? field.width()
              : Long.BYTES;
    }
    return bytes == 0 || (bytes <= 2 && division.distincts().isEmpty());
  }

  /** Whether it is a whole number that is never negative, unless one of its fields is. */
  private static boolean keepsSign(Expression value) {
    return value.kind() == Kind.WHOLE
        && switch (value) {
          case Expression.FieldValue _, Expression.Condition _ -> true;
          case Expression.Constant(Kind _, Value constant) ->
              constant == null || constant.compareTo(Value.of(0)) >= 0;
          case Expression.Checked checked -> keepsSign(checked.operand());
          case Expression.Choice choice ->
              keepsSign(choice.then()) && keepsSign(choice.otherwise());
          case Expression.Arithmetic sum ->
              sum.operator() != Operator.SUBTRACT
                  && keepsSign(sum.left())
                  && keepsSign(sum.right());
          default -> false;
        };
  }

  /** A scan that must have no rows for the bounds to hold, or null if the types see to that. */
  public @Nullable Scan negativeInputs() {
    Set<Field> fields = new LinkedHashSet<>();
    if (ranking.aggregate() == Measure.Aggregate.SUM) {
      Expression.collectFields(ranking.argument(), fields);
    }
    ValueSet negative = ValueSet.of(Range.below(Value.of(0), false));
    List<Expression> tests =
        fields.stream()
            .filter(field -> field.kind() == Kind.WHOLE && field.type().holds(Value.of(-1)))
            .<Expression>map(field -> new Expression.Within(Expression.of(field), negative))
            .toList();
    Scan scan = division.scan();
    Expression filter = new Expression.And(List.of(scan.filter(), new Expression.Or(tests)));
    return tests.isEmpty() ? null : Scan.of(scan.dataset(), filter, new Scan.Projection(List.of()));
  }

  /** The scan that gives a node's list. */
  public Scan list() {
    Scan scan = division.scan();
    return new Scan(
        scan.dataset(),
        scan.filter(),
        new Scan.Aggregation(division.keys(), listed()),
        List.of(new Scan.SortKey(rankingColumn(), true, false)),
        listSize);
  }

  /**
   * @param lists each node's rows of {@link #list}
   */
  public Outcome judge(List<List<Rows>> lists) {
    int most = lists.size() * listSize;
    var groups = new GroupNumbers(division.keys().stream().map(Expression::kind).toList());
    long[] least = new long[most];
    long[] known = new long[most];
    // What the nodes that list a group could have added, had they left it out.
    long[] ruledOut = new long[most];
    int[] cutLists = new int[most];
    long unlisted = 0;
    int cut = 0;
    for (List<Rows> list : lists) {
      boolean isCut = list.stream().mapToInt(Rows::size).sum() == listSize;
      long last = isCut ? amount(list.getLast(), list.getLast().size() - 1) : 0;
      unlisted += last;
      cut += isCut ? 1 : 0;
      for (Rows rows : list) {
        int[] numbers = groups.numbersOf(rows);
        for (int row = 0; row < numbers.length; row++) {
          int group = numbers[row];
          long amount = amount(rows, row);
          if (amount > Long.MAX_VALUE / 2 / lists.size()) {
            return new Open(division);
          }
          known[group] += amount;
          least[group] = countsDistinct() ? Math.max(least[group], amount) : known[group];
          ruledOut[group] += last;
          cutLists[group] += isCut ? 1 : 0;
        }
      }
    }
    boolean complete = division.distincts().isEmpty();
    if (cut == 0 && complete) {
      return new Complete();
    }
    long[] ranked = Arrays.copyOf(least, groups.size());
    Arrays.sort(ranked);
    int place = ranked.length - (int) division.scan().limit();
    if (place < 0 || unlisted >= ranked[place]) {
      return new Open(division);
    }
    int[] contenders = new int[groups.size()];
    int count = 0;
    for (int group = 0; group < groups.size(); group++) {
      if (known[group] + unlisted - ruledOut[group] >= ranked[place]) {
        contenders[count++] = group;
        complete &= cutLists[group] == cut;
      }
    }
    return complete
        ? new Complete()
        : new Open(
            division.narrowedTo(
                among(new Rows(groups.size(), groups.keys()).take(contenders, count))));
  }

  /** A condition that these keys pass, and perhaps other combinations of them. */
  private Expression among(Rows contenders) {
    List<Expression> tests = new ArrayList<>();
    for (Expression key : division.keys()) {
      Column column = contenders.column(tests.size());
      List<Value> values = new ArrayList<>();
      for (int row = 0; row < column.size(); row++) {
        Value value = Columns.value(column, key.kind(), row);
        if (value != null) {
          values.add(value);
        }
      }
      Expression listed = new Expression.Within(key, ValueSet.ofValues(values));
      tests.add(
          values.size() == column.size()
              ? listed
              : new Expression.Or(List.of(listed, new Expression.IsNull(key))));
    }
    return new Expression.And(tests);
  }

  private boolean countsDistinct() {
    return ranking.aggregate() == Measure.Aggregate.COUNT_DISTINCT;
  }

  private List<Measure> listed() {
    return division.distincts().isEmpty() ? division.partials() : List.of(ranking);
  }

  private int rankingColumn() {
    return division.keys().size() + listed().indexOf(ranking);
  }

  /** A null counts as 0, and a sum beyond a long as the greatest long. */
  private long amount(Rows rows, int row) {
    return Columns.value(rows.column(rankingColumn()), Kind.WHOLE, row) instanceof Value.Whole whole
        ? (whole.fitsLong() ? whole.low() : Long.MAX_VALUE)
        : 0;
  }
}
