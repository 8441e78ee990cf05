package io.hdstore.application.node;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Snapshot;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.ValueSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A query over one snapshot. Any thread may close it at any time, so the snapshot is released by
 * whoever is the last to leave its blocks.
 */
final class SnapshotQuery implements Query {
  private final Snapshot snapshot;
  private final Scanner scanner;
  private final QueryContext context;
  private int readers;
  private boolean closed;

  SnapshotQuery(Snapshot snapshot, Scanner scanner, QueryContext context) {
    this.snapshot = snapshot;
    this.scanner = scanner;
    this.context = context;
  }

  @Override
  public PreparedScan prepare(Scan scan) {
    return new GuardedScan(
        reading(() -> scanner.prepare(scan, snapshot.blocks(scan.dataset()), context)));
  }

  @Override
  public Manifest manifest(Scan scan) {
    Schema dataset = scan.dataset();
    ValueSet window = Batches.window(dataset, scan.filter());
    ValueSet stored =
        reading(
            () ->
                StoredBatches.find(
                    dataset,
                    window,
                    snapshot.blocks(dataset),
                    (batchValues, blocks) -> scanner.prepare(batchValues, blocks, context).open()));
    return Manifest.of(dataset, window, stored);
  }

  @Override
  public void close() {
    synchronized (this) {
      boolean idle = !closed && readers == 0;
      closed = true;
      if (!idle) {
        return;
      }
    }
    snapshot.close();
  }

  private <T extends @Nullable Object> T reading(Supplier<T> step) {
    enter();
    try {
      return step.get();
    } finally {
      if (leave()) {
        snapshot.close();
      }
    }
  }

  private synchronized void enter() {
    if (closed) {
      context.lifecycle().checkRunning();
      throw new HdException(ErrorCode.QUERY_CANCELLED, "The query is closed");
    }
    readers++;
  }

  private synchronized boolean leave() {
    return --readers == 0 && closed;
  }

  private final class GuardedScan implements PreparedScan {
    private final PreparedScan scan;

    GuardedScan(PreparedScan scan) {
      this.scan = scan;
    }

    @Override
    public long rowBound() {
      return scan.rowBound();
    }

    @Override
    public ScanStats stats() {
      return scan.stats();
    }

    @Override
    public RowStream open() {
      RowStream stream = scan.open();
      return new RowStream() {
        @Override
        public @Nullable Rows next() {
          return SnapshotQuery.this.<@Nullable Rows>reading(stream::next);
        }

        @Override
        public void close() {
          stream.close();
        }
      };
    }
  }
}
