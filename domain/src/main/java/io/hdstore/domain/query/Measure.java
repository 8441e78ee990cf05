package io.hdstore.domain.query;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.statistics.Distribution;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.statistics.TimeScale;
import io.hdstore.domain.statistics.Timeline;
import io.hdstore.domain.value.Kind;

/**
 * An aggregate function over the rows of a group that pass {@code filter}. It skips nulls, so
 * {@code count(*)} counts a constant.
 */
public record Measure(Aggregate aggregate, Expression argument, Expression filter) {
  public static final Measure COUNT_ROWS = of(Aggregate.COUNT, Expression.TRUE);

  public enum Aggregate {
    COUNT,
    COUNT_DISTINCT,
    /** Exact for whole numbers, up to 128 bits. */
    SUM,
    MIN,
    MAX,
    AVG,
    /** The bytes of a {@link Distribution} of longs or doubles. */
    DISTRIBUTION,
    /** The bytes of a {@link Timeline} of longs. */
    TIMELINE
  }

  public static Measure of(Aggregate aggregate, Expression argument) {
    return new Measure(aggregate, argument, Expression.TRUE);
  }

  /** The argument where the filter is true, and elsewhere null. */
  public Expression input() {
    return filter.equals(Expression.TRUE)
        ? argument
        : new Expression.Choice(filter, argument, new Expression.Constant(argument.kind(), null));
  }

  public Kind kind() {
    return switch (aggregate) {
      case COUNT, COUNT_DISTINCT -> Kind.WHOLE;
      case SUM, MIN, MAX -> argument.kind();
      case AVG -> Kind.REAL;
      case DISTRIBUTION, TIMELINE -> Kind.BYTES;
    };
  }

  public boolean isSketch() {
    return aggregate == Aggregate.DISTRIBUTION || aggregate == Aggregate.TIMELINE;
  }

  /** The state of a group with no rows, for a measure that is a sketch. */
  public Sketch newSketch() {
    return aggregate == Aggregate.TIMELINE
        ? new Timeline(TimeScale.of(argument))
        : new Distribution(argument.kind() == Kind.REAL);
  }
}
