package io.hdstore.domain.scan;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Parts;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.Scan.SortKey;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Keeps the first rows of an order, from any number of threads. */
public final class TopRows {
  private final List<Kind> kinds;
  private final List<SortKey> order;
  private final long limit;
  private final long memoryBudget;
  private final List<Rows> kept = new ArrayList<>();
  private long keptRows;
  private long keptBytes;
  private volatile @Nullable ColumnTest cutoff;

  public TopRows(List<Kind> kinds, List<SortKey> order, long limit, long memoryBudget) {
    this.kinds = kinds;
    this.order = order;
    this.limit = limit;
    this.memoryBudget = memoryBudget;
  }

  public SortKey firstKey() {
    return order.getFirst();
  }

  /** The first sort keys that can still be within the limit. Null until that has been reached. */
  public @Nullable ColumnTest cutoff() {
    return cutoff;
  }

  public synchronized void add(Rows rows) {
    kept.add(rows);
    keptRows += rows.size();
    keptBytes += rows.bytes();
    if (keptRows >= limit && (cutoff == null || keptRows - limit >= Math.max(limit, 64))) {
      cut();
    }
    // Sorting holds the rows about three times over.
    if (keptBytes > memoryBudget / 3 || keptRows > Integer.MAX_VALUE / 2) {
      throw new ScanDeclined("the rows to sort outgrow the memory budget");
    }
  }

  public synchronized Rows result() {
    cut();
    return kept.getFirst();
  }

  private void cut() {
    Parts parts = new Parts(kept);
    Parts.Runs all = parts.all();
    List<Column> columns = new ArrayList<>();
    for (int column = 0; column < kinds.size(); column++) {
      columns.add(parts.pick(column, kinds.get(column), all));
    }
    Rows first = RowOrder.first(new Rows(all.rows(), columns), kinds, order, limit);
    kept.clear();
    kept.add(first);
    keptRows = first.size();
    keptBytes = first.bytes();
    if (keptRows == limit && limit > 0) {
      cutoff = cutoffAt(first, first.size() - 1);
    }
  }

  private ColumnTest cutoffAt(Rows rows, int row) {
    SortKey key = firstKey();
    Value last = Columns.value(rows.column(key.column()), kinds.get(key.column()), row);
    if (last == null) {
      return new ColumnTest(key.nullsFirst() ? ValueSet.NONE : ValueSet.ALL, true);
    }
    return new ColumnTest(
        ValueSet.of(key.descending() ? Range.above(last, true) : Range.below(last, true)),
        key.nullsFirst());
  }
}
