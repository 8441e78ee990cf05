package io.hdstore.domain.merging;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.query.Measure;

/** One measure for each group, put together from the nodes' partial results. */
sealed interface MergedPartials permits MergedMeasure, MergedSketches {
  static MergedPartials of(Measure measure) {
    return measure.isSketch() ? new MergedSketches(measure) : new MergedMeasure(measure);
  }

  long bytes();

  /** Adds each row's partial result to its group, among the {@code groupCount} known so far. */
  void add(Column partial, int[] groups, int groupCount);

  Column finish(int groupCount);
}
