package io.hdstore.application.node;

import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.stream.Stream;

/** A snapshot and the datasets that it has. */
record PinnedData(List<Schema> datasets, Snapshot snapshot, Runnable release)
    implements AutoCloseable {
  static PinnedData of(Store store) {
    List<Schema> datasets = store.datasets();
    Snapshot snapshot = store.snapshot();
    return new PinnedData(datasets, snapshot, snapshot::close);
  }

  PinnedData releasedBy(Runnable other) {
    return new PinnedData(datasets, snapshot, other);
  }

  List<BlockGroup> groups(Schema dataset, boolean withBroadcasts) {
    List<BlockGroup> own = has(dataset.id()) ? snapshot.groups(dataset) : List.of();
    return withBroadcasts && has(Schema.broadcastsOf(dataset.id()))
        ? Stream.concat(own.stream(), snapshot.groups(dataset.broadcasts()).stream()).toList()
        : own;
  }

  /** All the dataset's blocks, with those of its broadcast writes. */
  List<Block> blocks(Schema dataset) {
    return BlockGroup.blocksOf(groups(dataset, /* withBroadcasts= */ true));
  }

  @Override
  public void close() {
    release.run();
  }

  private boolean has(String dataset) {
    return Schema.find(datasets, dataset).isPresent();
  }
}
