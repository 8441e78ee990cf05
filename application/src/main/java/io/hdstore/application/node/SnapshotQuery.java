package io.hdstore.application.node;

import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Scanner;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A query over one snapshot. Any thread may close it at any time, so the snapshot is released by
 * whoever is the last to leave its blocks.
 */
final class SnapshotQuery implements AutoCloseable {
  private final PinnedData snapshot;
  private final Scanner scanner;
  private final QueryContext context;
  private final AtomicInteger holders;
  private int readers;
  private boolean closed;

  /**
   * @param holders counts the queries that hold their snapshot
   */
  SnapshotQuery(PinnedData snapshot, Scanner scanner, QueryContext context, AtomicInteger holders) {
    this.snapshot = snapshot;
    this.scanner = scanner;
    this.context = context;
    this.holders = holders;
    holders.incrementAndGet();
  }

  PreparedScan prepare(ScanRequest request) {
    Scan scan = request.hidesRows() ? request.scan().and(request.visible()) : request.scan();
    if (request.hidesRows() && scan.output() instanceof Scan.Aggregation) {
      // Were it declined only for the blocks that the user's filter leaves, the user could search
      // their bounds, which hidden rows set too.
      Scan widest = Scan.of(scan.dataset(), request.visible(), scan.output());
      var _ = reading(() -> scanner.prepare(new ScanPlan(widest, groups(request)), context));
    }
    PreparedScan prepared =
        reading(() -> scanner.prepare(new ScanPlan(scan, groups(request)), context))
            .through(stream -> this.<@Nullable Rows>reading(stream::next));
    return request.hidesRows() ? new VeiledScan(prepared, scan.limit()) : prepared;
  }

  Manifest manifest(ScanRequest request) {
    Scan scan = request.scan();
    Schema dataset = scan.dataset();
    ValueSet window = Batches.window(dataset, scan.filter());
    ValueSet stored =
        reading(
            () ->
                StoredBatches.find(
                    dataset,
                    window,
                    request.visible(),
                    BlockGroup.blocksOf(groups(request)),
                    (batchValues, blocks) -> scanner.prepare(batchValues, blocks, context).open()));
    return Manifest.of(dataset, window, stored);
  }

  /** The request with only the exclusions that hold for this snapshot. */
  ScanRequest confirmed(ScanRequest request, String node) {
    Scan scan = request.scan();
    return request.with(
        reading(
            () ->
                request
                    .verdict()
                    .confirmed(node, scan.dataset(), () -> snapshot.blocks(scan.dataset()))));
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
    release();
  }

  private List<BlockGroup> groups(ScanRequest request) {
    return snapshot.groups(request.scan().dataset(), request.withBroadcasts());
  }

  private <T extends @Nullable Object> T reading(Supplier<T> step) {
    enter();
    try {
      return step.get();
    } finally {
      if (leave()) {
        release();
      }
    }
  }

  private void release() {
    snapshot.close();
    holders.decrementAndGet();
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
}
