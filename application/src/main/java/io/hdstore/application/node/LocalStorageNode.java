package io.hdstore.application.node;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.CheckedWrite;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** A storage node over the store of this process. */
public final class LocalStorageNode implements StorageNode, IndexSource {
  private final String name;
  private final Store store;
  private final Scanner scanner;
  private final ResultSender results;
  private final @Nullable HeldSnapshots held;
  private final AtomicInteger queries = new AtomicInteger();

  /** A node that holds no snapshot between statements. */
  public LocalStorageNode(String name, Store store, Scanner scanner, ResultSender results) {
    this(name, store, scanner, results, null);
  }

  public LocalStorageNode(
      String name,
      Store store,
      Scanner scanner,
      ResultSender results,
      @Nullable HeldSnapshots held) {
    this.held = held;
    this.name = name;
    this.store = store;
    this.scanner = scanner;
    this.results = results;
  }

  @Override
  public String name() {
    return name;
  }

  /** How many queries are running, or have ended and still have a thread in a scan. */
  public int queries() {
    return queries.get();
  }

  @Override
  public Write beginWrite(WriteRequest request) {
    Schema dataset = request.dataset();
    Move move = request.move();
    if (move != null) {
      return new CheckedWrite(store, dataset, move);
    }
    return new CheckedWrite(
        store, request.broadcast() ? dataset.broadcasts() : dataset, request.id());
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    return store.positions(datasetId, prefix);
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    return store.change(change);
  }

  @Override
  public IndexSource.Page indexes(Schema dataset, Set<Long> known) {
    try (PinnedData snapshot = PinnedData.of(store)) {
      return IndexSource.Page.of(dataset, snapshot.blocks(dataset), known);
    }
  }

  @Override
  public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
    var context =
        new QueryContext(
            lifecycle, request.memoryBudget(), request.useSummaries(), request.weight());
    PinnedData snapshot;
    try {
      snapshot = snapshotFor(request.hold());
    } catch (HdException refusal) {
      return new Refused(refusal);
    }
    SnapshotQuery query = new SnapshotQuery(snapshot, scanner, context, queries);
    lifecycle.onEnd(query::close);
    ResultSender.Outlet outlet = results.connect(request, name, lifecycle);
    return new Dispatch() {
      @Override
      public CompletableFuture<Void> pin() {
        return CompletableFuture.completedFuture(null);
      }

      @Override
      public CompletableFuture<Boolean> isDivided() {
        return CompletableFuture.completedFuture(false);
      }

      @Override
      public CompletableFuture<List<Share>> prepare(ScanRequest scan) {
        return Replies.of(
            () -> {
              ScanRequest confirmed = query.confirmed(scan, name);
              PreparedScan prepared = query.prepare(confirmed.withoutExcluded());
              Share share = new Share(name, prepared.rowBound(), confirmed.verdict());
              return outlet.offer(scan.id(), prepared).thenApply(_ -> List.of(share));
            });
      }

      @Override
      public CompletableFuture<Manifest> manifest(ScanRequest scan) {
        return Replies.of(
            () ->
                CompletableFuture.completedFuture(
                    query.manifest(scan).with(query.confirmed(scan, name).verdict())));
      }
    };
  }

  private PinnedData snapshotFor(@Nullable Hold hold) {
    if (hold == null) {
      return PinnedData.of(store);
    }
    if (held == null) {
      throw new HdException(ErrorCode.SNAPSHOT_LOST, "The node " + name + " holds no snapshots");
    }
    return held.open(hold, name);
  }
}
