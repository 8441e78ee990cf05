package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.backup.Archive;
import io.hdstore.adapters.storage.bucket.BucketOptions;
import io.hdstore.adapters.storage.bucket.Claim;
import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.catalog.LedgerEntry;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.LogRecord;
import io.hdstore.adapters.storage.log.WriteLog;
import io.hdstore.adapters.storage.segment.BufferBudget;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.store.Draft;
import io.hdstore.application.store.Snapshot;
import io.hdstore.application.store.Store;
import io.hdstore.application.store.StoreStatus;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/** A store in a local folder, which it owns until it is closed. */
public final class FolderStore implements Store {
  private final FolderLock ownership;
  private final Room room;
  private final Versions versions;
  private final WriteLog log;
  private final Flusher flusher;
  private final Merger merger;
  private final Editor editor;
  private final Background background;
  private final FolderDraft.Parts parts;
  private final @Nullable Tier tier;
  private boolean closed;

  private FolderStore(
      Path folder,
      FolderLock ownership,
      Executor executor,
      Tuning tuning,
      Surroundings system,
      @Nullable Tier tier) {
    this.ownership = ownership;
    this.tier = tier;
    room = new Room(folder, system.freeSpace());
    SegmentFolder segments =
        new SegmentFolder(
            folder.resolve(SegmentFolder.FOLDER),
            tuning.indexCacheBytes(),
            system.clock(),
            tier == null ? null : tier.coldStore());
    Path logFolder = folder.resolve(WriteLog.FOLDER);
    Catalog catalog = recoverCatalog(folder, logFolder, segments);
    var settings =
        new SegmentWriter.Settings(
            segments,
            new BufferBudget(tuning.bufferBytes()),
            tuning.runWeight(),
            tuning.smallWeight());
    versions = new Versions(folder, ownership, segments, room, catalog, tuning.idsKept());
    Generation generation = versions.current().generation();
    log =
        new WriteLog(
            logFolder,
            catalog.firstLog(),
            ownership,
            versions.quarantine(),
            id -> generation.named(id).schema(),
            versions::publish);
    // Only now is it sure that this catalog is the one that goes with the other files.
    SegmentFolder.deleteAllBut(folder.resolve(SegmentFolder.FOLDER), catalog.segmentFiles());
    catalog.ledger().deleteOthers(folder);
    flusher = new Flusher(versions, log, settings, tuning.logWrites());
    merger = new Merger(versions, settings, room);
    editor =
        new Editor(
            versions, flusher, merger, new Indexer(versions, settings, room), segments, room);
    background =
        new Background(flusher, merger, editor, tuning.poll(), () -> tier != null && tier.isLost());
    parts = new FolderDraft.Parts(ownership, room, versions, settings, executor, this::appendToLog);
    if (tier != null) {
      tier.start(versions, segments, room, tuning.poll());
    }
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

  /** Opens the folder with an index cache of this many bytes, and perhaps an object store. */
  public static FolderStore open(
      Path folder, Executor executor, long indexCacheBytes, @Nullable BucketOptions bucket) {
    Tuning tuning = Tuning.forHeap(Runtime.getRuntime().maxMemory());
    return open(
        folder, executor, tuning.withIndexCache(indexCacheBytes), Surroundings.SYSTEM, bucket);
  }

  static FolderStore open(Path folder, Executor executor, Tuning tuning) {
    return open(folder, executor, tuning, Surroundings.SYSTEM);
  }

  static FolderStore open(Path folder, Executor executor, Tuning tuning, Surroundings system) {
    return open(folder, executor, tuning, system, null);
  }

  static FolderStore open(
      Path folder,
      Executor executor,
      Tuning tuning,
      Surroundings system,
      @Nullable BucketOptions bucket) {
    FolderLock ownership = null;
    try {
      Archive.requireDataFolder(folder);
      Disk.createFolder(folder);
      ownership = FolderLock.acquire(folder);
      if (bucket == null) {
        Claim.requireNone(folder);
      }
      Tier tier = bucket == null ? null : new Tier(folder, ownership, bucket, system.clock());
      return new FolderStore(folder, ownership, executor, tuning, system, tier);
    } catch (RuntimeException | Error e) {
      if (bucket != null) {
        bucket.store().close();
      }
      if (ownership != null) {
        ownership.close();
      }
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
    LedgerEntry entry = versions.ledger().find(LedgerEntry.Key.ofWrite(dataset.id(), writeId));
    return entry != null && entry.isWhole()
        ? OptionalLong.of(entry.records())
        : OptionalLong.empty();
  }

  @Override
  public Draft draft(Schema dataset, @Nullable String writeId) {
    checkWritable(dataset);
    return new FolderDraft(
        parts,
        dataset,
        writeId == null ? null : LedgerEntry.Key.ofWrite(dataset.id(), writeId),
        null);
  }

  @Override
  public Draft moving(Schema dataset, Move move) {
    checkWritable(dataset);
    return new FolderDraft(
        parts, dataset, LedgerEntry.Key.ofSource(dataset.id(), move.source()), move);
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    Dataset dataset = versions.current().generation().find(datasetId);
    return dataset == null ? List.of() : versions.ledger().positions(dataset.schema().id(), prefix);
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    DatasetChange meant = change instanceof DatasetChange.DryRun run ? run.change() : change;
    if (!(meant instanceof DatasetChange.Drop)) {
      versions.quarantine().checkRecords(change.datasetId());
      versions.quarantine().checkRecords(Schema.broadcastsOf(change.datasetId()));
    }
    return editor.change(change);
  }

  public StoreStatus status() {
    Set<StoreStatus.Problem> problems = EnumSet.noneOf(StoreStatus.Problem.class);
    problems.addAll(background.problems());
    if (!room.has(0)) {
      problems.add(StoreStatus.Problem.DISK_FULL);
    }
    if (!ownership.isWritable()) {
      problems.add(StoreStatus.Problem.WRITES_REFUSED);
    }
    if (tier != null) {
      problems.addAll(tier.problems());
    }
    if (!versions.quarantine().losses().isEmpty()) {
      problems.add(StoreStatus.Problem.DAMAGED_FILE);
    }
    if (merger.hasMetDamage()) {
      problems.add(StoreStatus.Problem.MERGE_FAILED);
    }
    var sizes =
        versions
            .current()
            .generation()
            .segments()
            .mapToLong(SegmentInfo::bytes)
            .summaryStatistics();
    return new StoreStatus(
        sizes.getSum(),
        sizes.getCount(),
        room.free(),
        problems,
        tier == null ? null : tier.status());
  }

  @Override
  public Snapshot snapshot() {
    if (tier != null) {
      tier.checkReadable();
    }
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
        log;
        Tier _ = tier) {
      try {
        if (tier != null) {
          tier.hurry();
        }
        background.close();
      } finally {
        ownership.beginClosing();
      }
    }
  }

  /** Does all the background work now, whether or not the log is full. */
  void settle() {
    flusher.flush();
    editor.expireWhereDue();
    merger.mergeWhileDue();
  }

  /** Uploads now, and then shrinks the cache. */
  void upload() {
    Objects.requireNonNull(tier).upload(true);
  }

  private void checkWritable(Schema dataset) {
    ownership.checkWritable();
    var _ = versions.current().generation().has(dataset);
  }

  private void appendToLog(LogRecord write) {
    flusher.makeRoom();
    log.append(write);
    background.logGrew();
  }

  private static Catalog recoverCatalog(Path folder, Path logFolder, SegmentFolder segments) {
    Path file = Catalog.fileIn(folder);
    if (Files.notExists(file) && segments.isEmpty() && !WriteLog.holdsRecords(logFolder)) {
      WriteLog.create(logFolder);
      Catalog.empty(WriteLog.FIRST_NUMBER).write(folder);
    }
    Catalog catalog = Catalog.recover(folder);
    // The last owner may have died between renaming the catalog and syncing its name.
    Disk.syncFolder(folder);
    Disk.delete(Disk.temporary(file));
    Disk.delete(Disk.temporary(folder.resolve(Claim.NAME)));
    return catalog;
  }
}
