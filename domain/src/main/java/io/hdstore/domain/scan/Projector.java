package io.hdstore.domain.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Cursor;
import io.hdstore.domain.evaluation.Evaluator;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Field;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;

/** Decodes some fields of the rows that pass a filter, and touches no other rows. */
public final class Projector {
  /** Small enough that a consumer finds the decoded columns still in the cache. */
  private static final int ROWS_AT_ONCE = 16 * Page.ROWS;

  private static final long MAX_SYMBOL_BYTES = 4 << 20;

  private record Selection(int page, int[] positions, int count) {}

  private final Cursor cursor = new Cursor();
  private final Symbols symbols;
  private final Selector selector;
  private final List<Field> fields;
  private final List<Selection> pending = new ArrayList<>();
  private int pendingRows;

  public Projector(ScanPlan plan, List<Field> fields, QueryLifecycle lifecycle) {

    this.fields = fields;
    this.symbols = plan.newSymbols(Long.MAX_VALUE);
    this.selector = new Selector(cursor, new Evaluator(cursor, symbols, plan::span), lifecycle);
  }

  /** Whether it should give way to a new one. A filter needs no symbol from an earlier block. */
  public boolean isCrowded() {
    return symbols.bytes() > MAX_SYMBOL_BYTES;
  }

  public void project(Block block, Filter filter, Consumer<Rows> sink) {
    cursor.open(block);
    selector.forEachPage(
        filter,
        (page, positions, count) -> {
          boolean everyRow = count == Page.rowsIn(page, cursor.rows());
          pending.add(
              new Selection(page, everyRow ? positions : Arrays.copyOf(positions, count), count));
          pendingRows += count;
          if (pendingRows >= ROWS_AT_ONCE) {
            flush(sink);
          }
        });
    flush(sink);
  }

  private void flush(Consumer<Rows> sink) {
    if (pendingRows == 0) {
      return;
    }
    List<Column> columns = new ArrayList<>(fields.size());
    for (Field field : fields) {
      columns.add(decode(field));
    }
    Rows rows = new Rows(pendingRows, columns);
    pending.clear();
    pendingRows = 0;
    sink.accept(rows);
  }

  private Column decode(Field field) {
    ColumnChunk column = cursor.column(field);
    if (column == null) {
      return Columns.ofNulls(field.kind(), pendingRows);
    }
    PackedLongs nulls = column.nulls();
    return column.decode(
        read(column.codes()), nulls == null ? null : read(nulls), cursor.scratch());
  }

  private long[] read(PackedLongs packed) {
    long[] values = new long[pendingRows];
    int at = 0;
    for (Selection selection : pending) {
      packed.read(
          selection.page(), selection.positions(), selection.count(), values, at, cursor.scratch());
      at += selection.count();
    }
    return values;
  }
}
