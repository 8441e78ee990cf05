package io.hdstore.application.node;

import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;

/** Finds the batches that hold records. */
final class StoredBatches {
  private StoredBatches() {}

  /**
   * Every such batch in the window, and perhaps some outside it. A block's bounds name its first
   * and last batch, so it is read only if others may lie between them, or if rows are hidden.
   */
  static ValueSet find(
      Schema dataset,
      ValueSet window,
      Expression visible,
      List<Block> blocks,
      BiFunction<Scan, List<Block>, RowStream> scanner) {
    Field field = dataset.batchField();
    boolean hidesRows = !visible.equals(Expression.TRUE);
    Set<Range> batches = new HashSet<>();
    List<Block> unclear = new ArrayList<>();
    for (Block block : blocks) {
      ColumnBounds bounds = block.header().bounds(field);
      if (bounds.min() != null
          && bounds.max() != null
          && window.overlaps(bounds.min(), bounds.max())) {
        List<Range> ends =
            List.of(Batches.holding(dataset, bounds.min()), Batches.holding(dataset, bounds.max()));
        if (!hidesRows) {
          batches.addAll(ends);
        }
        if (hidesRows || ValueSet.of(ends).ranges().size() > 1) {
          unclear.add(block);
        }
      }
    }
    Scan scan =
        Scan.of(
            dataset,
            new Expression.Within(Expression.of(field), window),
            new Scan.Projection(List.of(field)));
    try (RowStream stream = scanner.apply(scan.and(visible), unclear)) {
      for (Rows rows = stream.next(); rows != null; rows = stream.next()) {
        batches.addAll(batchesOf(dataset, rows.column(0)).ranges());
        if (batches.size() > Manifest.MAX_RANGES) {
          throw new HdException(
              ErrorCode.LIMIT_EXCEEDED,
              "The batches of %s lie in more than %d ranges. Narrow the window"
                  .formatted(dataset.id(), Manifest.MAX_RANGES));
        }
      }
    }
    return ValueSet.of(batches);
  }

  private static ValueSet batchesOf(Schema dataset, Column column) {
    List<Range> batches = new ArrayList<>();
    long width = dataset.batchWidth();
    for (int row = 0; row < column.size(); row++) {
      if (row == 0 || !continuesBatch(column, row, width)) {
        Value value = Columns.value(column, dataset.batchField().kind(), row);
        batches.add(Batches.holding(dataset, Objects.requireNonNull(value)));
      }
    }
    return ValueSet.of(batches);
  }

  private static boolean continuesBatch(Column column, int row, long width) {
    return switch (column) {
      case Column.Longs(int _, long[] values, boolean[] _) ->
          Math.floorDiv(values[row], width) == Math.floorDiv(values[row - 1], width);
      case Column.Wides(int _, long[] high, long[] low, boolean[] _) ->
          high[row] == high[row - 1] && low[row] == low[row - 1];
      case Column.Bytes(int _, byte[] data, int[] starts, int[] ends, boolean[] _) ->
          Arrays.equals(data, starts[row], ends[row], data, starts[row - 1], ends[row - 1]);
      case Column.Doubles _, Column.Lists _ -> false;
    };
  }
}
