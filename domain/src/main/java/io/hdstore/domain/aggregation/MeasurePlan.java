package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.encoding.IntegerCoding;
import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The accumulators that a measure needs, and how its final value comes from their states. */
final class MeasurePlan {
  private final Measure measure;

  /** The positions of its states among the accumulators. A sum has one for each limb. */
  private final int[] states;

  /** The position of the count of its values, or -1 if every group has some. */
  private final int count;

  private final int limbBits;

  /** Adds to the accumulators those that are not there yet. */
  MeasurePlan(Measure measure, ScanPlan plan, boolean grouped, List<Accumulator> accumulators) {
    this.measure = measure;
    Schema schema = plan.scan().dataset();
    Expression input = measure.input();
    Span span = plan.span(measure.argument());
    Kind kind = input.kind();
    boolean number =
        kind == Kind.REAL
            || (kind != Kind.BYTES
                && span.isNarrow()
                && !(kind == Kind.ADDRESS && plan.hasWideAddresses()));
    Spans.require(
        number || measure.aggregate() == Measure.Aggregate.COUNT,
        "only doubles, longs and IPv4 addresses are summed or compared");
    limbBits = Long.numberOfLeadingZeros(plan.rows() + 1) - 1;

    Accumulator counting = Accumulator.counting(input, schema);
    List<Accumulator> needed =
        switch (measure.aggregate()) {
          case COUNT -> List.of(counting);
          case MIN -> List.of(Accumulator.of(Fold.MIN, input, schema));
          case MAX -> List.of(Accumulator.of(Fold.MAX, input, schema));
          case SUM, AVG ->
              kind == Kind.REAL
                  ? List.of(Accumulator.of(Fold.ADD_REAL, input, schema))
                  : limbs(Accumulator.of(Fold.ADD, input, schema), plan);
          case COUNT_DISTINCT, DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT ->
              throw notFolded();
        };
    states =
        needed.stream().mapToInt(accumulator -> positionOf(accumulator, accumulators)).toArray();
    boolean alwaysHasValues =
        grouped && !span.nullable() && measure.filter().equals(Expression.TRUE);
    boolean needsCount =
        measure.aggregate() == Measure.Aggregate.AVG
            || (measure.aggregate() != Measure.Aggregate.COUNT && !alwaysHasValues);
    count = needsCount ? positionOf(counting, accumulators) : -1;
  }

  /** The one accumulator that is its value and never falls as rows are added, or -1. */
  int risingAccumulator(ScanPlan plan, boolean nullsFirst) {
    boolean rises =
        switch (measure.aggregate()) {
          case COUNT -> true;
          case SUM ->
              !nullsFirst
                  && measure.kind() == Kind.WHOLE
                  && states.length == 1
                  && plan.span(measure.argument()).low() >= 0;
          case COUNT_DISTINCT,
              MIN,
              MAX,
              AVG,
              DISTRIBUTION,
              TIMELINE,
              QUANTILE_DISC,
              QUANTILE_CONT ->
              false;
        };
    return rises ? states[0] : -1;
  }

  private List<Accumulator> limbs(Accumulator sum, ScanPlan plan) {
    if (sumFitsLong(plan)) {
      return List.of(sum);
    }
    List<Accumulator> limbs = new ArrayList<>();
    for (int shift = 0; shift < 63; shift += limbBits) {
      limbs.add(sum.limb(shift, shift + limbBits < 63 ? (1L << limbBits) - 1 : -1));
    }
    return limbs;
  }

  private boolean sumFitsLong(ScanPlan plan) {
    double room = 0x1p62;
    if (magnitude(plan.span(measure.argument())) * plan.rows() < room) {
      return true;
    }
    for (ScanPlan.Candidate candidate : plan.candidates()) {
      BlockHeader header = candidate.block().header();
      room -=
          magnitude(Spans.of(measure.argument(), field -> Span.of(header.bounds(field))))
              * header.rows();
    }
    return room > 0;
  }

  private static double magnitude(Span span) {
    return Math.max(Math.abs((double) span.low()), Math.abs((double) span.high()));
  }

  private static int positionOf(Accumulator accumulator, List<Accumulator> accumulators) {
    if (!accumulators.contains(accumulator)) {
      accumulators.add(accumulator);
    }
    return accumulators.indexOf(accumulator);
  }

  /**
   * @param firstState the column of the first accumulator
   */
  Column finish(Groups groups, int firstState) {
    int size = groups.size();
    long[] values = Arrays.copyOf(groups.columns()[firstState + states[0]], size);
    long[] counts = count < 0 ? null : groups.columns()[firstState + count];
    boolean[] nulls = null;
    for (int row = 0; counts != null && row < size; row++) {
      if (counts[row] == 0) {
        nulls = nulls == null ? new boolean[size] : nulls;
        nulls[row] = true;
      }
    }
    boolean real = measure.argument().kind() == Kind.REAL;
    return switch (measure.aggregate()) {
      case COUNT_DISTINCT, DISTRIBUTION, TIMELINE, QUANTILE_DISC, QUANTILE_CONT ->
          throw notFolded();
      case COUNT -> new Column.Longs(size, values, null);
      case MIN, MAX ->
          (real ? RealCoding.DOUBLES : IntegerCoding.WHOLE).decode(values, size, nulls);
      case SUM -> {
        if (real) {
          yield new Column.Doubles(
              size, Arrays.stream(values).mapToDouble(Double::longBitsToDouble).toArray(), nulls);
        }
        yield states.length == 1
            ? new Column.Longs(size, values, nulls)
            : wideSums(groups, firstState, nulls);
      }
      case AVG -> {
        long[] divisors = Objects.requireNonNull(counts);
        double[] means = new double[size];
        for (int row = 0; row < size; row++) {
          means[row] =
              real || divisors[row] == 0
                  ? Double.longBitsToDouble(values[row]) / (double) divisors[row]
                  : sum(groups, firstState, row).dividedBy(divisors[row]);
        }
        yield new Column.Doubles(size, means, nulls);
      }
    };
  }

  private IllegalArgumentException notFolded() {
    return new IllegalArgumentException(measure.aggregate() + " has a stage of its own");
  }

  private Column wideSums(Groups groups, int firstState, boolean @Nullable [] nulls) {
    ColumnBuilder sums = new ColumnBuilder(Kind.WHOLE, groups.size());
    for (int row = 0; row < groups.size(); row++) {
      sums.add(nulls != null && nulls[row] ? null : sum(groups, firstState, row));
    }
    return sums.build();
  }

  private Value.Whole sum(Groups groups, int firstState, int row) {
    long high = 0;
    long low = 0;
    for (int limb = 0; limb < states.length; limb++) {
      long value = groups.columns()[firstState + states[limb]][row];
      int shift = limb * limbBits;
      long sum = low + (value << shift);
      high += (value >> 1 >> (63 - shift)) + (Long.compareUnsigned(sum, low) < 0 ? 1 : 0);
      low = sum;
    }
    return new Value.Whole(high, low);
  }
}
