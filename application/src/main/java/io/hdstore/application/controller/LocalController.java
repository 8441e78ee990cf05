package io.hdstore.application.controller;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.function.Supplier;

/** Places each write on one of a cluster's storage nodes, and sends each query to all of them. */
public final class LocalController implements Controller {
  private final String cluster;
  private final Registry registry;
  private final Supplier<List<StorageNode>> nodes;
  private final Placement placement = new Placement();

  /**
   * @param nodes in the order that they joined, whether they are up or down
   */
  public LocalController(String cluster, Registry registry, Supplier<List<StorageNode>> nodes) {
    this.cluster = cluster;
    this.registry = registry;
    this.nodes = nodes;
  }

  @Override
  public String name() {
    return cluster;
  }

  @Override
  public Write beginWrite(WriteRequest request) {
    if (request.broadcast() || !request.clusters().isEmpty()) {
      checkKnown(request.clusters());
    }
    List<StorageNode> places = nodes.get();
    if (places.isEmpty()) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE, "The cluster " + cluster + " has no storage node");
    }
    return new ForwardingWrite(placement.beginWrite(places, nodes, request)) {
      @Override
      public Receipt commit() {
        try {
          registry.admitWrite(cluster, request);
        } catch (RuntimeException refusal) {
          close();
          throw refusal;
        }
        return super.commit();
      }
    };
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    return Position.merge(nodes.get().stream().map(node -> node.positions(datasetId, prefix)));
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    return nodes.get().stream()
        .map(node -> node.change(change))
        .reduce(ChangeReport.NONE, ChangeReport::plus);
  }

  @Override
  public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
    List<Dispatch> queries =
        nodes.get().stream().map(node -> node.dispatch(request, lifecycle)).toList();
    return new Dispatch() {
      @Override
      public CompletableFuture<Void> pin() {
        return Replies.of(() -> Replies.all(ask(Dispatch::pin))).thenAccept(_ -> {});
      }

      @Override
      public CompletableFuture<Boolean> isDivided() {
        return CompletableFuture.completedFuture(queries.size() != 1);
      }

      @Override
      public CompletableFuture<List<Share>> prepare(ScanRequest scan) {
        return Replies.of(() -> Replies.shares(ask(query -> query.prepare(scan))));
      }

      @Override
      public CompletableFuture<Manifest> manifest(ScanRequest scan) {
        return Replies.of(() -> Replies.all(ask(query -> query.manifest(scan))))
            .thenApply(parts -> Manifest.merge(scan.scan(), parts));
      }

      private <T> List<T> ask(Function<Dispatch, T> question) {
        if (!request.clusters().isEmpty()) {
          checkKnown(request.clusters());
        }
        return queries.stream().map(question).toList();
      }
    };
  }

  /** A sender who has not heard of a cluster would leave its records out, or store them twice. */
  private void checkKnown(Set<String> clusters) {
    for (String known : registry.clusters()) {
      if (!clusters.contains(known)) {
        throw new HdException(
            ErrorCode.UPSTREAM_UNAVAILABLE,
            "The request leaves out the cluster %s. Try again when its sender has heard from the DMS"
                .formatted(known));
      }
    }
  }
}
