package io.hdstore.domain.aggregation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.statistics.Fraction;
import io.hdstore.domain.statistics.Ranks;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The exact quantiles of one argument under one filter, which share their two readings. Each has
 * two accumulators in the main stage: its value, and 1 if it has one.
 */
public final class Quantiles {
  private final Stage stage;
  private final Measure first;
  private final boolean real;
  private final long origin;
  private final Map<Integer, Measure> byAccumulator = new LinkedHashMap<>();

  Quantiles(Stage stage, Measure first) {
    this.stage = stage;
    this.first = first;
    real = first.argument().kind() == Kind.REAL;
    Span span = stage.plan.span(first.argument());
    origin = real ? 0 : Math.clamp(0, span.low(), span.high());
  }

  boolean serves(Measure measure) {
    return measure.input().equals(first.input());
  }

  void add(Measure measure, int accumulator) {
    byAccumulator.put(accumulator, measure);
  }

  public SketchFeeder firstReading(Symbols symbols, QueryContext context, long budget) {
    return new SketchFeeder(stage, first, _ -> new Ranks(real, origin), symbols, context, budget);
  }

  public boolean needSecondReading(SketchFeeder counted) {
    return rangesAgain(counted).findAny().isPresent();
  }

  private Stream<Range> rangesAgain(SketchFeeder counted) {
    return ranksOf(counted).flatMap(values -> values.rangesAgain(ranksAmong(values)).stream());
  }

  private static Stream<Ranks> ranksOf(SketchFeeder counted) {
    return IntStream.range(0, counted.groups().size())
        .mapToObj(group -> (Ranks) counted.sketchOf(group));
  }

  /**
   * Makes a feeder for each thread, whose groups have the numbers that the first reading gave them.
   * Reading a sketch changes it, so the threads share only what is worked out here.
   */
  public Supplier<SketchFeeder> secondReadings(
      SketchFeeder counted, Symbols symbols, QueryContext context, long budget) {
    Groups groups = counted.groups();
    List<Supplier<Ranks>> again =
        ranksOf(counted).map(values -> values.again(ranksAmong(values))).toList();
    ValueSet wanted = ValueSet.of(rangesAgain(counted).toList());
    Stage narrowed = stage.where(Filter.of(new Expression.Within(first.argument(), wanted)));
    return () -> {
      SketchFeeder feeder =
          new SketchFeeder(
              narrowed, first, group -> again.get(group).get(), symbols, context, budget);
      feeder.expect(groups);
      return feeder;
    };
  }

  /** Writes a group's quantiles into a row of the main stage's accumulators. */
  void write(Sketch counted, Sketch second, long[][] accumulators, int row) {
    Ranks values = (Ranks) counted;
    long[] found = values.isEmpty() ? null : values.at(ranksAmong(values), (Ranks) second);
    int next = 0;
    for (Map.Entry<Integer, Measure> entry : byAccumulator.entrySet()) {
      accumulators[entry.getKey()][row] =
          found == null
              ? 0
              : between(entry.getValue(), values.count(), found[next++], found[next++]);
      accumulators[entry.getKey() + 1][row] = found == null ? 0 : 1;
    }
  }

  static Column finish(Measure measure, long[] values, long[] present, int size) {
    boolean[] nulls = new boolean[size];
    for (int row = 0; row < size; row++) {
      nulls[row] = present[row] == 0;
    }
    return (measure.kind() == Kind.REAL ? RealCoding.DOUBLES : IntegerCoding.WHOLE)
        .decode(Arrays.copyOf(values, size), size, nulls);
  }

  /** For each quantile, the ranks of the value at or below it and of that at or above it. */
  private long[] ranksAmong(Ranks values) {
    long[] ranks = new long[2 * byAccumulator.size()];
    int next = 0;
    for (Measure measure : byAccumulator.values()) {
      double place = placeAmong(measure, values.count());
      ranks[next++] = (long) Math.floor(place);
      ranks[next++] = (long) Math.ceil(place);
    }
    return ranks;
  }

  private static double placeAmong(Measure measure, long count) {
    Fraction fraction = Objects.requireNonNull(measure.fraction());
    return measure.aggregate() == Measure.Aggregate.QUANTILE_DISC
        ? (double) (fraction.rankAmong(count) - 1)
        : (double) (count - 1) * fraction.value().doubleValue();
  }

  private long between(Measure measure, long count, long lower, long upper) {
    if (measure.aggregate() == Measure.Aggregate.QUANTILE_DISC) {
      return lower;
    }
    double share = placeAmong(measure, count) % 1;
    double low = real ? RealCoding.DOUBLES.real(lower) : (double) lower;
    double high = real ? RealCoding.DOUBLES.real(upper) : (double) upper;
    return RealCoding.orderedBits(share == 0 ? low : low * (1 - share) + high * share);
  }
}
