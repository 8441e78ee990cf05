package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.application.store.Snapshot;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.schema.Schema;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A version whose files stay in place until this is closed. */
final class Pin implements Snapshot {
  private final Version version;
  private final Quarantine quarantine;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Takes over a pin on the version's generation. */
  Pin(Version version, Quarantine quarantine) {
    this.quarantine = quarantine;
    this.version = version;
  }

  Collection<Dataset> datasets() {
    return version.generation().datasets();
  }

  Version version() {
    return version;
  }

  Dataset named(String id) {
    return version.generation().named(id);
  }

  @Override
  public List<Block> blocks(Schema dataset) {
    return BlockGroup.blocksOf(groups(dataset));
  }

  @Override
  public List<BlockGroup> groups(Schema dataset) {
    if (closed.get()) {
      throw new IllegalStateException("The snapshot is closed");
    }
    quarantine.checkRecords(dataset.id());
    return version.groups(dataset);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      version.generation().unpin();
    }
  }
}
