package io.hdstore.application.registry;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/** The registry of a single store, whose catalog is all there is to agree on. */
public final class LocalRegistry implements Registry {
  /** The name of the one cluster, and of its node. */
  public static final String NAME = "local";

  private final Store store;

  public LocalRegistry(Store store) {
    this.store = store;
  }

  @Override
  public List<Schema> datasets() {
    return store.datasets().stream().filter(schema -> !schema.holdsBroadcasts()).toList();
  }

  @Override
  public List<String> clusters() {
    return List.of(NAME);
  }

  @Override
  public void refresh() {}

  @Override
  public void createDataset(Schema schema) {
    store.createDataset(schema);
  }

  /** A change is atomic on the one node. */
  @Override
  public void begin(DatasetChange change) {}

  @Override
  public List<DatasetChange> unfinished() {
    return List.of();
  }

  /** The node changes the same catalog. */
  @Override
  public ChangeReport change(DatasetChange change) {
    return ChangeReport.NONE;
  }

  /** An ordinary write creates its dataset as it commits, but a broadcast commits beside it. */
  @Override
  public void admitWrite(String cluster, WriteRequest write) {
    if (write.broadcast()) {
      store.createDataset(write.dataset());
    }
  }

  @Override
  public Holdings knownHoldings(Schema dataset) {
    return new Holdings(Set.of(NAME), Set.of(NAME));
  }

  @Override
  public CompletableFuture<Holdings> holdings(Schema dataset) {
    return CompletableFuture.completedFuture(knownHoldings(dataset));
  }
}
