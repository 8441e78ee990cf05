package io.hdstore.application.membership;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.store.Store;
import io.hdstore.domain.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Brings a storage node the retention that was set while it was down, or lacked the dataset. */
public final class RetentionKeeper {
  private final StorageNode node;
  private final Store store;
  private final Map<String, Applied> applied = new HashMap<>();

  /** A dataset may have been dropped and made again between two versions. */
  private record Applied(long version, Retention retention) {}

  public RetentionKeeper(StorageNode node, Store store) {
    this.node = node;
    this.store = store;
  }

  /** Does nothing unless the state or the store's list of datasets has changed. */
  public synchronized void reconcile(Deployment state) {
    Set<String> stored = store.datasets().stream().map(Schema::id).collect(Collectors.toSet());
    applied.keySet().retainAll(stored);
    for (Deployment.Dataset dataset : state.datasets()) {
      Retention wanted = dataset.retention();
      String id = dataset.schema().id();
      for (String part : List.of(id, Schema.broadcastsOf(id))) {
        if (wanted != null && stored.contains(part)) {
          var now = new Applied(state.version(), wanted);
          if (!now.equals(applied.get(part)) && !retentionOf(part).equals(wanted)) {
            node.change(new DatasetChange.Retain(id, wanted));
          }
          applied.put(part, now);
        }
      }
    }
  }

  private Retention retentionOf(String id) {
    return store.change(new DatasetChange.DryRun(new DatasetChange.Expire(id))).retention();
  }
}
