package io.hdstore.application.gather;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.function.ObjIntConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One scan as every node prepared it. Its rows are those of all the shares.
 *
 * @param interleaves whether the shares are read in turn, so that all nodes stay at work, and not
 *     each to its end
 */
record Shares(List<PreparedScan> parts, long limit, boolean interleaves) implements PreparedScan {
  Shares(List<PreparedScan> parts) {
    this(parts, Scan.NO_LIMIT, true);
  }

  @Override
  public long rowBound() {
    return Math.min(limit, parts.stream().mapToLong(PreparedScan::rowBound).sum());
  }

  @Override
  public ScanStats stats() {
    return parts.stream().map(PreparedScan::stats).reduce(ScanStats.NONE, ScanStats::plus);
  }

  @Override
  public RowStream open() {
    return new Turns(openAll());
  }

  /** Sets every node to work, and gives out the rows with their share's position. */
  void read(ObjIntConsumer<Rows> sink) {
    List<RowStream> streams = openAll();
    try {
      for (int share = 0; share < streams.size(); share++) {
        for (Rows rows; (rows = streams.get(share).next()) != null; ) {
          sink.accept(rows, share);
        }
      }
    } finally {
      streams.forEach(RowStream::close);
    }
  }

  private List<RowStream> openAll() {
    return parts.stream().map(PreparedScan::open).toList();
  }

  private final class Turns implements RowStream {
    private final List<RowStream> streams;
    private final Deque<RowStream> turns;
    private long remaining = limit;

    Turns(List<RowStream> streams) {
      this.streams = streams;
      this.turns = new ArrayDeque<>(streams);
    }

    @Override
    public synchronized @Nullable Rows next() {
      while (remaining > 0 && !turns.isEmpty()) {
        Rows rows = turns.getFirst().next();
        if (rows == null) {
          turns.removeFirst();
          continue;
        }
        if (interleaves) {
          turns.addLast(turns.removeFirst());
        }
        rows = rows.slice(0, (int) Math.min(rows.size(), remaining));
        remaining -= rows.size();
        return rows;
      }
      close();
      return null;
    }

    @Override
    public void close() {
      streams.forEach(RowStream::close);
    }
  }
}
