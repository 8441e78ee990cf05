package io.hdstore.application.membership;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Store;
import io.hdstore.domain.schema.Schema;

/** Brings a storage node the index settings that its datasets were not created with. */
public record IndexKeeper(Store store) {
  public void reconcile(Deployment state) {
    for (Schema stored : store.datasets()) {
      for (Deployment.Dataset dataset : state.datasets()) {
        Schema agreed = dataset.schema();
        if (stored.id().equals(agreed.id())
            || stored.id().equals(Schema.broadcastsOf(agreed.id()))) {
          var change = new DatasetChange.SetIndexes(stored.id(), agreed.indexes());
          if (!change.appliedTo(stored).equals(stored)) {
            var _ = store.change(change);
          }
        }
      }
    }
  }
}
