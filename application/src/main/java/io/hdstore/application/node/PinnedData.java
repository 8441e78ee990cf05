package io.hdstore.application.node;

import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** A snapshot and the datasets that it has. */
record PinnedData(List<Schema> datasets, Snapshot snapshot, Runnable release) {
  static PinnedData of(Store store) {
    List<Schema> datasets = store.datasets();
    Snapshot snapshot = store.snapshot();
    return new PinnedData(datasets, snapshot, snapshot::close);
  }

  PinnedData releasedBy(Runnable other) {
    return new PinnedData(datasets, snapshot, other);
  }

  boolean has(String dataset) {
    return Schema.find(datasets, dataset).isPresent();
  }

  List<BlockGroup> groups(Schema dataset) {
    return snapshot.groups(dataset);
  }

  void close() {
    release.run();
  }
}
