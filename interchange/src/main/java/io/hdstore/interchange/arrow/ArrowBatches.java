package io.hdstore.interchange.arrow;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.Rows;
import java.time.ZoneId;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/** A result as Arrow record batches, made one at a time as they are asked for. */
public final class ArrowBatches {
  private final Result result;
  private final ArrowBatch layout;
  private final long maxBytes;
  private final Deque<Rows> pending = new ArrayDeque<>();

  /**
   * @param maxBytes a group of rows that is larger than this is cut into several batches
   */
  public ArrowBatches(Result result, BufferAllocator allocator, long maxBytes) {
    this.result = result;
    this.layout = new ArrowBatch(allocator);
    this.maxBytes = maxBytes;
  }

  /** The columns, with any notices as the metadata {@code notices}, one on each line. */
  public static Schema schema(List<ResultColumn> columns, List<String> notices, ZoneId zone) {
    return ArrowFields.schema(columns, notices, zone);
  }

  /** The rows as one batch, which the caller closes. */
  public static ArrowRecordBatch of(
      Rows rows, List<ResultColumn> columns, BufferAllocator allocator) {
    return new ArrowBatch(allocator).of(rows, columns);
  }

  /** The next batch, which the caller closes, or null at the end. */
  public @Nullable ArrowRecordBatch next() {
    Rows rows = pending.isEmpty() ? result.next() : pending.pop();
    if (rows == null) {
      return null;
    }
    while (rows.size() > 1 && rows.bytes() > maxBytes) {
      pending.push(rows.slice(rows.size() / 2, rows.size()));
      rows = rows.slice(0, rows.size() / 2);
    }
    return layout.of(rows, result.columns());
  }
}
