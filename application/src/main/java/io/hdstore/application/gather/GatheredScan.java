package io.hdstore.application.gather;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.ScanStats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of every share, in any order. */
final class GatheredScan implements PreparedScan {
  private final List<PreparedScan> shares;
  private final long limit;

  GatheredScan(List<PreparedScan> shares, long limit) {
    this.shares = shares;
    this.limit = limit;
  }

  @Override
  public long rowBound() {
    return Math.min(limit, shares.stream().mapToLong(PreparedScan::rowBound).sum());
  }

  @Override
  public ScanStats stats() {
    return shares.stream().map(PreparedScan::stats).reduce(ScanStats.NONE, ScanStats::plus);
  }

  @Override
  public RowStream open() {
    List<RowStream> streams = shares.stream().map(PreparedScan::open).toList();
    Deque<RowStream> turns = new ArrayDeque<>(streams);
    return new RowStream() {
      private long remaining = limit;

      @Override
      public synchronized @Nullable Rows next() {
        while (remaining > 0 && !turns.isEmpty()) {
          Rows rows = turns.getFirst().next();
          RowStream stream = turns.removeFirst();
          if (rows != null) {
            turns.addLast(stream);
            rows = rows.slice(0, (int) Math.min(rows.size(), remaining));
            remaining -= rows.size();
            return rows;
          }
        }
        return null;
      }

      @Override
      public void close() {
        streams.forEach(RowStream::close);
      }
    };
  }
}
