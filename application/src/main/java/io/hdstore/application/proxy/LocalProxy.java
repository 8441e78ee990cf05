package io.hdstore.application.proxy;

import io.hdstore.application.controller.Controller;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.controller.Placement;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.node.HeldSnapshots;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.node.Refused;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Spreads writes over the clusters and scatters queries to all of them, for any identity. */
public final class LocalProxy implements Proxy {
  private final Registry registry;
  private final Supplier<List<Controller>> controllers;
  private final FilterNode filter;
  private final Placement placement = new Placement();
  private final List<DatasetChange> underWay = new CopyOnWriteArrayList<>();

  /**
   * @param controllers in the order that their clusters joined, whether they are up or down
   */
  public LocalProxy(Registry registry, Supplier<List<Controller>> controllers, FilterNode filter) {
    this.filter = filter;
    this.registry = registry;
    this.controllers = controllers;
  }

  public LocalProxy(Registry registry, Supplier<List<Controller>> controllers) {
    this(registry, controllers, FilterNode.NONE);
  }

  /** The proxy, controller and storage node of a single store, with plain calls between them. */
  public static LocalProxy over(Store store, Scanner scanner, ResultSender results) {
    return over(store, scanner, results, null);
  }

  public static LocalProxy over(
      Store store, Scanner scanner, ResultSender results, @Nullable HeldSnapshots held) {
    Registry registry = new LocalRegistry(store);
    List<StorageNode> nodes =
        List.of(new LocalStorageNode(LocalRegistry.NAME, store, scanner, results, held));
    List<Controller> controllers =
        List.of(new LocalController(LocalRegistry.NAME, registry, () -> nodes));
    return new LocalProxy(registry, () -> controllers);
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return registry.datasets();
  }

  @Override
  public void refresh(Identity identity) {
    registry.refresh();
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    registry.createDataset(schema.requirePublic());
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    request.dataset().requirePublic();
    List<Controller> clusters = controllers.get();
    if (clusters.isEmpty()) {
      throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "No storage cluster has joined");
    }
    WriteRequest addressed = request.among(names(clusters));
    return request.broadcast()
        ? new BroadcastWrite(clusters, addressed)
        : placement.beginWrite(clusters, controllers, addressed);
  }

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    return Position.merge(
        controllers.get().stream().map(cluster -> cluster.positions(datasetId, prefix)));
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    registry.refresh();
    Schema dataset = Schema.find(registry.datasets(), change.datasetId()).orElse(null);
    if (dataset == null) {
      return ChangeReport.NONE;
    }
    DatasetChange meant = change instanceof DatasetChange.DryRun dry ? dry.change() : change;
    if (meant instanceof DatasetChange.SetIndexes set) {
      // Nodes pass over the fields that they lack, so a misspelt name must be refused here.
      var _ = dataset.withIndexes(set.settings());
    }
    // No statement reads the old versions of a lookup table, which its loads delete.
    if (change instanceof DatasetChange.Drop
        || (change instanceof DatasetChange.DeleteRange && !dataset.isLookup())) {
      return remove(change);
    }
    if (!(change instanceof DatasetChange.DryRun)) {
      checkAllAreUp(dataset);
    }
    return registry.change(change).plus(changeClusters(change));
  }

  /** Nodes remove records one after another, so the registry notes when that begins and ends. */
  private ChangeReport remove(DatasetChange change) {
    // A change that a node would refuse, or is down for, must not begin.
    changeClusters(new DatasetChange.DryRun(change));
    underWay.add(change);
    try {
      registry.begin(change);
      return changeClusters(change).plus(registry.change(change));
    } finally {
      underWay.remove(change);
    }
  }

  /** Nodes have no ping. This dry run selects no record, and fails where any change would. */
  private void checkAllAreUp(Schema dataset) {
    changeClusters(new DatasetChange.DryRun(new DatasetChange.Retain(dataset.id(), Retention.OFF)));
  }

  private ChangeReport changeClusters(DatasetChange change) {
    return controllers.get().stream()
        .map(controller -> controller.change(change))
        .reduce(ChangeReport.NONE, ChangeReport::plus);
  }

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    List<Controller> clusters = controllers.get();
    // A change may begin or end between any two of these lines.
    Set<DatasetChange> own = new HashSet<>(underWay);
    List<DatasetChange> unfinished = registry.unfinished();
    own.addAll(underWay);
    Hold hold = request.hold();
    if (!unfinished.isEmpty() && hold != null && hold.action() == Hold.Action.TAKE) {
      // The dataset is not named, as the caller's policy may hide it.
      return new Refused(
          new HdException(
              ErrorCode.UPSTREAM_UNAVAILABLE,
              "A snapshot cannot be taken while a delete or a drop is unfinished. Try again when it"
                  + " has ended or has been repeated"));
    }
    Dispatch scatter =
        new Scatter(
            registry,
            filter,
            clusters,
            request.from(identity.user()).sentTo(names(clusters)),
            lifecycle);
    // A snapshot that is already held was taken while nothing was unfinished.
    return unfinished.isEmpty() || hold != null
        ? scatter
        : new WholeChanges(scatter, unfinished, own);
  }

  private static Set<String> names(List<Controller> clusters) {
    return Set.of(clusters.stream().map(Controller::name).toArray(String[]::new));
  }
}
