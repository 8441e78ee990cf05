package io.hdstore.domain.merging;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;

/** A count, sum, minimum or maximum for each group, folded from those of the nodes. */
final class MergedMeasure implements MergedPartials {
  private final Measure measure;
  private final boolean real;
  private long[] low = {};

  /** The upper halves of whole numbers, which only sums need. */
  private long[] high = {};

  private boolean[] present = {};

  MergedMeasure(Measure measure) {
    this.measure = measure;
    this.real = measure.kind() == Kind.REAL;
  }

  @Override
  public long bytes() {
    return 17L * low.length;
  }

  @Override
  public void add(Column partial, int[] groups, int groupCount) {
    reserve(groupCount);
    for (int row = 0; row < groups.length; row++) {
      if (!partial.isNull(row)) {
        int group = groups[row];
        switch (partial) {
          case Column.Longs longs -> fold(group, longs.values()[row] >> 63, longs.values()[row]);
          case Column.Wides wides -> fold(group, wides.high()[row], wides.low()[row]);
          case Column.Doubles doubles -> fold(group, doubles.values()[row]);
          case Column.Bytes _, Column.Lists _ ->
              throw new IllegalArgumentException("Only numbers are folded");
        }
        present[group] = true;
      }
    }
  }

  @Override
  public Column finish(int groupCount) {
    reserve(groupCount);
    ColumnBuilder column = new ColumnBuilder(measure.kind(), groupCount);
    for (int group = 0; group < groupCount; group++) {
      if (!present[group] && measure.aggregate() != Measure.Aggregate.COUNT) {
        column.addNull();
      } else if (real) {
        column.addDouble(Double.longBitsToDouble(low[group]));
      } else if (measure.aggregate() == Measure.Aggregate.SUM) {
        column.addWide(high[group], low[group]);
      } else {
        column.addLong(low[group]);
      }
    }
    return column.build();
  }

  /** These sums, divided by those counts. */
  Column means(MergedMeasure counts, int groupCount) {
    reserve(groupCount);
    ColumnBuilder means = new ColumnBuilder(Kind.REAL, groupCount);
    for (int group = 0; group < groupCount; group++) {
      if (!present[group]) {
        means.addNull();
      } else if (real) {
        means.addDouble(Double.longBitsToDouble(low[group]) / (double) counts.low[group]);
      } else {
        means.addDouble(new Value.Whole(high[group], low[group]).dividedBy(counts.low[group]));
      }
    }
    return means.build();
  }

  private void fold(int group, long moreHigh, long moreLow) {
    switch (measure.aggregate()) {
      case MIN -> low[group] = present[group] ? Math.min(low[group], moreLow) : moreLow;
      case MAX -> low[group] = present[group] ? Math.max(low[group], moreLow) : moreLow;
      default -> {
        low[group] += moreLow;
        high[group] += moreHigh + (Long.compareUnsigned(low[group], moreLow) < 0 ? 1 : 0);
      }
    }
  }

  /** {@code Double.compare} puts NaN last, as SQL does. */
  private void fold(int group, double more) {
    double known = present[group] ? Double.longBitsToDouble(low[group]) : more;
    double folded =
        switch (measure.aggregate()) {
          case MIN -> Double.compare(more, known) < 0 ? more : known;
          case MAX -> Double.compare(more, known) > 0 ? more : known;
          default -> present[group] ? known + more : more;
        };
    low[group] = Double.doubleToRawLongBits(folded);
  }

  private void reserve(int groupCount) {
    if (groupCount > low.length) {
      int capacity = Math.max(groupCount, 2 * low.length);
      low = Arrays.copyOf(low, capacity);
      high = Arrays.copyOf(high, capacity);
      present = Arrays.copyOf(present, capacity);
    }
  }
}
