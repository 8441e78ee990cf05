package io.hdstore.application.gather;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A scan that sorts or groups, whose rows are known only when every node has given all of its own.
 */
final class MergedScan implements PreparedScan {
  private final Shares first;
  private final long rowBound;
  private final Supplier<Rows> merge;
  private volatile long returned;

  /**
   * @param first the reading whose figures describe the blocks
   */
  MergedScan(Shares first, long rowBound, Supplier<Rows> merge) {
    this.first = first;
    this.rowBound = rowBound;
    this.merge = merge;
  }

  @Override
  public long rowBound() {
    return rowBound;
  }

  @Override
  public ScanStats stats() {
    return first.stats().returning(returned);
  }

  @Override
  public RowStream open() {
    return new RowStream() {
      private volatile boolean done;

      @Override
      public synchronized @Nullable Rows next() {
        if (done) {
          return null;
        }
        Rows rows = merge.get();
        done = true;
        returned = rows.size();
        return rows.size() == 0 ? null : rows;
      }

      @Override
      public void close() {
        done = true;
      }
    };
  }
}
