package io.hdstore.adapters.storage;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockHeader;
import io.hdstore.domain.block.ChunkKey;
import io.hdstore.domain.schema.Schema;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.OptionalLong;
import java.util.concurrent.atomic.AtomicInteger;

/** A store that counts its open snapshots, and tells when a chunk is read. */
public final class WatchedStore implements Store {
  public final AtomicInteger openSnapshots = new AtomicInteger();
  public volatile Runnable onRead = () -> {};

  private final Store store;

  public WatchedStore(Path folder) {
    store = FolderStore.open(folder, Runnable::run);
  }

  @Override
  public List<Schema> datasets() {
    return store.datasets();
  }

  @Override
  public void createDataset(Schema schema) {
    store.createDataset(schema);
  }

  @Override
  public OptionalLong committedRecords(Schema dataset, String writeId) {
    return store.committedRecords(dataset, writeId);
  }

  @Override
  public Draft draft(Schema dataset, String writeId) {
    return store.draft(dataset, writeId);
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    return store.positions(datasetId, prefix);
  }

  @Override
  public Draft moving(Schema dataset, Move move) {
    return store.moving(dataset, move);
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    return store.change(change);
  }

  @Override
  public Snapshot snapshot() {
    Snapshot snapshot = store.snapshot();
    openSnapshots.incrementAndGet();
    return new Snapshot() {
      @Override
      public List<Block> blocks(Schema dataset) {
        return snapshot.blocks(dataset).stream().map(WatchedStore.this::watched).toList();
      }

      @Override
      public void close() {
        openSnapshots.decrementAndGet();
        snapshot.close();
      }
    };
  }

  @Override
  public void close() {
    store.close();
  }

  private Block watched(Block block) {
    return new Block() {
      @Override
      public long id() {
        return block.id();
      }

      @Override
      public BlockHeader header() {
        return block.header();
      }

      @Override
      public MemorySegment chunk(ChunkKey key) {
        onRead.run();
        return block.chunk(key);
      }
    };
  }
}
