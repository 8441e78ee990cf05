package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The first values of a field in the window of a filter. */
record FieldSample(Schema dataset, Field field, Expression filter) {
  /** Few enough that no guard takes it for a scan of everything. */
  private static final int ROWS = 8192;

  /** For a smaller scan, the sample would take longer than a poor plan. */
  private static final int LEAST_ROWS = 16 * ROWS;

  /** The estimate falls short for skewed values, so this is far above what grouping needs. */
  private static final int ROWS_PER_VALUE = 100;

  /** None where the scan is small, or no rows may be read for the plan's sake. */
  List<@Nullable Value> values(Planning planning) {
    // A row filter hides the bound, and a sample under it could search the whole window.
    long bound = planning.maySample() ? planning.scans().rowBound(dataset, filter) : 0;
    if (bound <= LEAST_ROWS || bound >= PreparedScan.UNKNOWN_BOUND) {
      return List.of();
    }
    Scan first = new Scan(dataset, window(), new Scan.Projection(List.of(field)), List.of(), ROWS);
    return planning.scans().prepare(first).open().drainValues(field.kind());
  }

  boolean isVaried(Planning planning) {
    Map<@Nullable Value, Integer> counts = new HashMap<>();
    values(planning).forEach(value -> counts.merge(value, 1, Integer::sum));
    return counts.size() > ROWS / 3
        && valuesBehind(counts.values())
            > planning.scans().rowBound(dataset, filter) / ROWS_PER_VALUE;
  }

  /** Chao's estimate of all the distinct values, from those that occur once and twice. */
  private static long valuesBehind(Collection<Integer> counts) {
    long once = Collections.frequency(counts, 1);
    long twice = Collections.frequency(counts, 2);
    return counts.size() + once * (once - 1) / (2 * (twice + 1));
  }

  /**
   * Older records may be cold, or beyond what a policy allows. The filter's other conditions are
   * left out, as few rows may pass them, and so is a window with no start, which guards refuse.
   */
  private Expression window() {
    List<Expression> bounds = new ArrayList<>();
    for (Field bounded : dataset.fields()) {
      if (bounded.equals(dataset.timeField()) || bounded.equals(dataset.batchField())) {
        ValueSet values = Batches.possibleValues(bounded, filter);
        if (values.ranges().stream().allMatch(range -> range.low() != null)) {
          bounds.add(new Expression.Within(Expression.of(bounded), values));
        }
      }
    }
    return Logic.and(bounds);
  }
}
