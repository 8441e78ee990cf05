package io.hdstore.adapters.storage;

import io.hdstore.application.store.Snapshot;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.schema.Schema;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** A version whose files stay in place until this is closed. */
final class Pin implements Snapshot {
  private final Version version;
  private final AtomicBoolean closed = new AtomicBoolean();

  /** Takes over a pin on the version's generation. */
  Pin(Version version) {
    this.version = version;
  }

  Collection<Dataset> datasets() {
    return version.generation().datasets();
  }

  @Override
  public List<Block> blocks(Schema dataset) {
    if (closed.get()) {
      throw new IllegalStateException("The snapshot is closed");
    }
    return version.blocks(dataset);
  }

  @Override
  public void close() {
    if (closed.compareAndSet(false, true)) {
      version.generation().unpin();
    }
  }
}
