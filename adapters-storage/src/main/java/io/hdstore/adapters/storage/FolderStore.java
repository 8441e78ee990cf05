package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.catalog.Ledger;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.LogRecord;
import io.hdstore.adapters.storage.log.Logged;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.BufferBudget;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.Write;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalLong;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A store in a local folder, which it owns until it is closed. */
public final class FolderStore implements Store {
  private final FolderLock ownership;
  private final Executor executor;
  private final SegmentWriter.Settings settings;
  private final Versions versions;
  private final WriteLog log;
  private final Flusher flusher;
  private final Merger merger;
  private final Background background;
  private boolean closed;

  private FolderStore(Path folder, FolderLock ownership, Executor executor, Tuning tuning) {
    this.ownership = ownership;
    this.executor = executor;
    SegmentFolder segments =
        new SegmentFolder(folder.resolve("segments"), tuning.indexCacheBytes());
    Path logFolder = folder.resolve("log");
    Catalog catalog = recoverCatalog(folder, logFolder, segments);
    settings =
        new SegmentWriter.Settings(
            segments,
            new BufferBudget(tuning.bufferBytes()),
            tuning.runWeight(),
            tuning.smallWeight());
    versions = new Versions(folder, ownership, segments, catalog);
    Generation generation = versions.current().generation();
    log =
        new WriteLog(
            logFolder,
            catalog.firstLog(),
            ownership,
            id -> generation.named(id).schema(),
            versions::publish);
    for (Logged entry : versions.current().logged()) {
      entry.write().ledgerEntry().ifPresent(versions.ledger()::remember);
    }
    // Only now is it sure that this catalog is the one that goes with the other files.
    segments.deleteAllBut(catalog.segmentIds());
    flusher = new Flusher(versions, log, settings, tuning.logWrites());
    merger = new Merger(versions, settings);
    background = new Background(flusher, merger, tuning.poll());
  }

  /**
   * Opens the folder, creating it or recovering from a crash as needed.
   *
   * @param executor encodes the blocks of large writes; the writer encodes those it has not started
   * @throws HdException with {@link ErrorCode#FOLDER_IN_USE} if the folder has an owner
   */
  public static FolderStore open(Path folder, Executor executor) {
    return open(folder, executor, Tuning.forHeap(Runtime.getRuntime().maxMemory()));
  }

  /** Opens the folder with an index cache of this many bytes. */
  public static FolderStore open(Path folder, Executor executor, long indexCacheBytes) {
    Tuning tuning = Tuning.forHeap(Runtime.getRuntime().maxMemory());
    return open(folder, executor, tuning.withIndexCache(indexCacheBytes));
  }

  static FolderStore open(Path folder, Executor executor, Tuning tuning) {
    Disk.createFolder(folder);
    FolderLock ownership = FolderLock.acquire(folder);
    try {
      return new FolderStore(folder, ownership, executor, tuning);
    } catch (RuntimeException | Error e) {
      ownership.close();
      throw e;
    }
  }

  @Override
  public List<Schema> datasets() {
    return versions.current().generation().schemas();
  }

  @Override
  public void createDataset(Schema schema) {
    if (!versions.current().generation().has(schema)) {
      versions.commit(Change.adding(schema, List.of(), List.of()));
    }
  }

  @Override
  public OptionalLong committedRecords(Schema dataset, String writeId) {
    return versions.ledger().find(new Ledger.Key(dataset.id(), writeId));
  }

  @Override
  public Draft draft(Schema dataset, @Nullable String writeId) {
    ownership.checkWritable();
    var _ = versions.current().generation().has(dataset);
    return new FolderDraft(dataset, writeId);
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    throw new HdException(ErrorCode.UNSUPPORTED_STATEMENT, "A dataset cannot be changed");
  }

  @Override
  public Snapshot snapshot() {
    return versions.pin();
  }

  @Override
  public synchronized void close() {
    if (closed) {
      return;
    }
    closed = true;
    try (ownership;
        versions;
        log) {
      try {
        background.close();
      } finally {
        ownership.beginClosing();
      }
    }
  }

  /** Does all the background work now, whether or not the log is full. */
  void settle() {
    flusher.flush();
    merger.mergeWhileDue();
  }

  private static Catalog recoverCatalog(Path folder, Path logFolder, SegmentFolder segments) {
    Path file = Catalog.fileIn(folder);
    if (Files.notExists(file) && segments.isEmpty() && !WriteLog.holdsRecords(logFolder)) {
      WriteLog.create(logFolder);
      new Catalog(WriteLog.FIRST_NUMBER, 0, Map.of()).write(folder);
    }
    Catalog catalog = Catalog.read(folder);
    // The last owner may have died between renaming the catalog and syncing its name.
    Disk.syncFolder(folder);
    Disk.delete(Disk.temporary(file));
    return catalog;
  }

  private final class FolderDraft implements Draft {
    private final Schema dataset;
    private final @Nullable String writeId;
    private final SegmentWriter writer;
    private long records;

    FolderDraft(Schema dataset, @Nullable String writeId) {
      this.dataset = dataset;
      this.writeId = writeId;
      this.writer = SegmentWriter.forWrite(settings, dataset, executor);
    }

    @Override
    public void append(Rows rows) {
      ownership.checkWritable();
      writer.append(rows);
      records += rows.size();
    }

    @Override
    public Write.Receipt commit() {
      if (writeId == null) {
        store(List.of());
        return new Write.Receipt(records, false);
      }
      Ledger.Entry entry = new Ledger.Entry(new Ledger.Key(dataset.id(), writeId), records);
      return versions.ledger().commitOnce(entry, () -> store(List.of(entry)));
    }

    @Override
    public void close() {
      writer.close();
    }

    private void store(List<Ledger.Entry> writeIds) {
      ownership.checkWritable();
      if (versions.current().generation().has(dataset) && writer.isSmall()) {
        flusher.makeRoom();
        log.append(new LogRecord(dataset, writeId, writer.encodeSmall()));
        background.logGrew();
      } else {
        versions.commit(Change.adding(dataset, writer.finish(), writeIds));
      }
    }
  }
}
