package io.hdstore.domain.query;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.statistics.Distribution;
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.statistics.TimeScale;
import io.hdstore.domain.statistics.Timeline;
import io.hdstore.domain.value.Kind;
import org.jspecify.annotations.Nullable;

/**
 * An aggregate function over the rows of a group that pass {@code filter}. It skips nulls, so
 * {@code count(*)} counts a constant.
 *
 * @param fraction that of a quantile, and otherwise null
 */
public record Measure(
    Aggregate aggregate, Expression argument, Expression filter, @Nullable Fraction fraction) {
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
    TIMELINE,
    /** The least value that the fraction of all values does not exceed. */
    QUANTILE_DISC,
    /** A double between the two values around the fraction. */
    QUANTILE_CONT;

    public boolean isQuantile() {
      return this == QUANTILE_DISC || this == QUANTILE_CONT;
    }
  }

  public Measure(Aggregate aggregate, Expression argument, Expression filter) {
    this(aggregate, argument, filter, null);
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
      case SUM, MIN, MAX, QUANTILE_DISC -> argument.kind();
      case AVG, QUANTILE_CONT -> Kind.REAL;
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
