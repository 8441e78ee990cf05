package io.hdstore.application.policy;

import io.hdstore.application.scan.Scanner;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Write;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.block.BlockEncoder;
import io.hdstore.domain.block.EncodedBlock;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** A write that is discarded if any of its records lies outside the writer's row filter. */
final class FilteredWrite extends ForwardingWrite {
  private final Scanner scanner = new Scanner(Runnable::run, 1, () -> 0);
  private final Schema written;
  private final Scan passing;

  /**
   * @param written the schema of the records, which may be older than the scan's
   */
  FilteredWrite(Write write, Schema written, Schema dataset, Expression filter) {
    super(write);
    this.written = written;
    this.passing = Scan.of(dataset, filter, new Scan.Projection(List.of()));
  }

  @Override
  public void append(Rows rows) {
    super.append(rows);
    check(rows);
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    super.append(batch, rows);
    check(rows);
  }

  private void check(Rows rows) {
    try {
      if (rows.size() > 0 && countPassing(rows) < rows.size()) {
        throw new HdException(
            ErrorCode.FORBIDDEN,
            "Some records lie outside your policy's row filter on %s, so none was written"
                .formatted(written.id()));
      }
    } catch (RuntimeException refusal) {
      close();
      throw refusal;
    }
  }

  private long countPassing(Rows rows) {
    List<EncodedBlock> blocks =
        BlockEncoder.plan(written, List.of(rows)).stream().map(BlockEncoder.Plan::encode).toList();
    long count = 0;
    try (RowStream stream =
        scanner
            .prepare(
                passing, blocks, new QueryContext(new QueryLifecycle(), Integer.MAX_VALUE, false))
            .open()) {
      for (Rows found = stream.next(); found != null; found = stream.next()) {
        count += found.size();
      }
    }
    return count;
  }
}
