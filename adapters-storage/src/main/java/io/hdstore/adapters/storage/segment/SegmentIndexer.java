package io.hdstore.adapters.storage.segment;

import io.hdstore.adapters.storage.file.FileKind;
import io.hdstore.domain.block.Reindexing;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Files;
import java.security.SecureRandom;
import java.util.List;

/** Gives segments new side files, under new names, so that readers of the old ones go on. */
public final class SegmentIndexer {
  private static final SecureRandom IDS = new SecureRandom();

  private final SegmentFolder folder;
  private final Schema dataset;
  private long copiedChunks;
  private long builtChunks;

  /**
   * @param dataset with the index settings that its segments should have
   */
  public SegmentIndexer(SegmentFolder folder, Schema dataset) {
    this.folder = folder;
    this.dataset = dataset;
  }

  public boolean isCurrent(Segment segment) {
    return segment.info().side().settings().equals(dataset.indexes()) && hasSideFile(segment);
  }

  public long copiedChunks() {
    return copiedChunks;
  }

  public long builtChunks() {
    return builtChunks;
  }

  /** Writes a durable side file, which the caller must publish or delete. */
  public SideInfo index(Segment segment) {
    Reindexing reindexing =
        hasSideFile(segment)
            ? Reindexing.from(segment.info().side().settings(), dataset)
            : Reindexing.fromNothing(dataset);
    List<StoredGroup> groups = segment.open();
    long id = IDS.nextLong();
    ChunkFileWriter writer = new ChunkFileWriter(folder.sideFile(id), FileKind.SIDE, id);
    try {
      for (StoredGroup group : groups) {
        group.blocks().forEach(block -> writer.add(block.header(), block.derive(reindexing)));
      }
      long bytes = writer.finish(group -> groups.get(group).derive(reindexing));
      writer.syncAndClose();
      folder.sync();
      copiedChunks += reindexing.copied();
      builtChunks += reindexing.built();
      return new SideInfo(id, bytes, dataset.indexes());
    } catch (RuntimeException | Error e) {
      writer.discard();
      throw e;
    }
  }

  private boolean hasSideFile(Segment segment) {
    return Files.exists(folder.sideFile(segment.info().side().id()));
  }
}
