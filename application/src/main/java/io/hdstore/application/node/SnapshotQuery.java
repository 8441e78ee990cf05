package io.hdstore.application.node;

import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.filter.BlockCopy;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Scanner;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.Stream;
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
                    .confirmed(node, scan.dataset(), () -> allBlocks(scan.dataset()))));
  }

  IndexSource.Page indexes(Schema dataset, Set<Long> known) {
    return reading(
        () -> {
          Set<Long> current = new HashSet<>();
          List<BlockCopy> added = new ArrayList<>();
          long bytes = 0;
          for (Block block : allBlocks(dataset).reversed()) {
            if (block.id() != Block.NO_ID
                && current.add(block.id())
                && !known.contains(block.id())
                && bytes < IndexSource.PAGE_BYTES) {
              added.add(BlockCopy.of(dataset, block));
              bytes += added.getLast().indexBytes() + block.header().toBytes().length;
            }
          }
          return new IndexSource.Page(current, added);
        });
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

  private List<Block> allBlocks(Schema dataset) {
    return BlockGroup.blocksOf(groups(dataset, /* withBroadcasts= */ true));
  }

  private List<BlockGroup> groups(ScanRequest request) {
    return groups(request.scan().dataset(), request.withBroadcasts());
  }

  private List<BlockGroup> groups(Schema dataset, boolean withBroadcasts) {
    List<BlockGroup> own = snapshot.has(dataset.id()) ? snapshot.groups(dataset) : List.of();
    return withBroadcasts && snapshot.has(Schema.broadcastsOf(dataset.id()))
        ? Stream.concat(own.stream(), snapshot.groups(dataset.broadcasts()).stream()).toList()
        : own;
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
