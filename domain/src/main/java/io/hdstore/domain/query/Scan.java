package io.hdstore.domain.query;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.stream.Stream;

/**
 * What one table reference asks of the storage nodes. They enforce all of it exactly, or decline.
 *
 * @param filter rows are kept where it is true; its ranges on the batch field are the window
 * @param order how the output is sorted, or empty for any order
 * @param limit the most rows wanted, or {@link #NO_LIMIT}
 */
public record Scan(
    Schema dataset, Expression filter, Output output, List<SortKey> order, long limit) {
  public static final long NO_LIMIT = Long.MAX_VALUE;

  public static Scan of(Schema dataset, Expression filter, Output output) {
    return new Scan(dataset, filter, output, List.of(), NO_LIMIT);
  }

  /** The same scan of only the rows that also pass the condition. */
  public Scan and(Expression condition) {
    return where(new Expression.And(List.of(filter, condition)));
  }

  /** The same scan with another filter. */
  public Scan where(Expression otherFilter) {
    return new Scan(dataset, otherFilter, output, order, limit);
  }

  /** The same scan with another limit. */
  public Scan first(long rows) {
    return new Scan(dataset, filter, output, order, rows);
  }

  public sealed interface Output {
    /** The kind of each column. */
    List<Kind> kinds();
  }

  /** One row for each record, with these fields. With no fields, rows are only counted. */
  public record Projection(List<Field> fields) implements Output {
    @Override
    public List<Kind> kinds() {
      return fields.stream().map(Field::kind).toList();
    }
  }

  /**
   * One row for each group: the keys, then the measures. With no keys there is always one group.
   *
   * @param having tests that a group must all pass, before the order and the limit apply
   */
  public record Aggregation(List<Expression> keys, List<Measure> measures, List<GroupTest> having)
      implements Output {
    public Aggregation(List<Expression> keys, List<Measure> measures) {
      this(keys, measures, List.of());
    }

    @Override
    public List<Kind> kinds() {
      return Stream.concat(
              keys.stream().map(Expression::kind), measures.stream().map(Measure::kind))
          .toList();
    }
  }

  /**
   * A null fails it.
   *
   * @param column a position in the output
   */
  public record GroupTest(int column, ValueSet values) {}

  /**
   * @param column a position in the output
   */
  public record SortKey(int column, boolean descending, boolean nullsFirst) {}
}
