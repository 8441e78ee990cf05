package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.translation.Logic;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;

/** The first values of a field in the window of a filter. */
record FieldSample(Schema dataset, Field field, Expression filter) {
  /** Few enough that no guard takes it for a scan of everything. */
  private static final int ROWS = 8192;

  /** For a smaller scan, the sample would take longer than a poor plan. */
  private static final int LEAST_ROWS = 16 * ROWS;

  boolean isVaried(Planning planning) {
    if (!planning.maySample()) {
      return false;
    }
    // A row filter hides the bound, and a sample under it could search the whole window.
    long bound = planning.scans().rowBound(dataset, filter);
    if (bound <= LEAST_ROWS || bound >= PreparedScan.UNKNOWN_BOUND) {
      return false;
    }
    Scan.Projection column = new Scan.Projection(List.of(field));
    RowStream sample =
        planning.scans().prepare(new Scan(dataset, window(), column, List.of(), ROWS)).open();
    return sample.drainValues(field.kind()).stream().distinct().count() > ROWS / 3;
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
