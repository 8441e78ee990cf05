package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.catalog.Ledger;
import io.hdstore.adapters.storage.catalog.LedgerFile;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.file.Quarantine;
import io.hdstore.adapters.storage.log.Logged;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.application.dataset.Retention;
import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The current version of a folder, and the two ways to the next: the log and the catalog. */
final class Versions implements AutoCloseable {
  private final Path folder;
  private final FolderLock ownership;
  private final SegmentFolder segments;
  private final Ledger ledger;
  private final Room room;
  private final Quarantine quarantine;

  /** Writes commit under its read lock, and a delete takes effect under its write lock. */
  private final ReadWriteLock gate = new ReentrantReadWriteLock();

  /** Held through a whole catalog change, while this object's own lock covers only the switch. */
  private final Object committing = new Object();

  private Catalog catalog;
  private volatile Version current;
  private volatile boolean closed;
  private volatile boolean inDoubt;
  private volatile Runnable listener = () -> {};

  Versions(
      Path folder,
      FolderLock ownership,
      SegmentFolder segments,
      Room room,
      Catalog catalog,
      int idsKept) {
    this.folder = folder;
    this.ownership = ownership;
    this.segments = segments;
    this.catalog = catalog;
    this.room = room;
    this.quarantine = new Quarantine(folder);
    this.ledger =
        new Ledger(folder, catalog.ledger(), idsKept, quarantine, () -> commit(Change.NONE));
    List<Dataset> datasets = new ArrayList<>();
    for (Catalog.Entry entry : catalog.datasets()) {
      datasets.add(dataset(entry.schema(), entry.retention(), List.of(), entry.segments()));
    }
    this.current = Version.of(new Generation(datasets), List.of());
    fitMargin();
  }

  /** Runs the commit of a write, at the same time as others. */
  <T> T asWrite(Supplier<T> commit) {
    return holding(gate.readLock(), commit);
  }

  /** Runs a step while no write commits. */
  <T> T betweenWrites(Supplier<T> step) {
    return holding(gate.writeLock(), step);
  }

  /**
   * Whether the catalog on the disk has a change that failed, and which a restart may find made.
   */
  boolean isInDoubt() {
    return inDoubt;
  }

  /** Runs a step while the catalog does not change, and is that of the current version. */
  <T> T betweenCommits(Supplier<T> step) {
    synchronized (committing) {
      if (inDoubt) {
        ownership.checkWritable();
      }
      return step.get();
    }
  }

  /**
   * Runs a step that changes how segments are read. Later pins see it, and earlier ones need not.
   */
  void renew(Runnable step) {
    Generation previous;
    synchronized (committing) {
      previous = current.generation();
      step.run();
      switchTo(
          new Generation(
              previous.datasets().stream()
                  .map(old -> new Dataset(old.schema(), old.retention(), old.segments()))
                  .toList()),
          catalog.firstLog());
    }
    previous.unpin();
  }

  /** Has this run after each change that is durable. */
  void onChange(Runnable newListener) {
    listener = newListener;
  }

  Quarantine quarantine() {
    return quarantine;
  }

  Ledger ledger() {
    return ledger;
  }

  /** The current version, whose segments may not be read without a pin. */
  Version current() {
    return current;
  }

  Pin pin() {
    while (!closed) {
      Version version = current;
      if (version.generation().tryPin()) {
        return new Pin(version, quarantine);
      }
    }
    throw new HdException(ErrorCode.STORAGE_FAILED, "The store is closed");
  }

  /** Shows records that are durable in the log. */
  synchronized void publish(List<Logged> records) {
    List<Logged> logged = new ArrayList<>(current.logged());
    logged.addAll(records);
    current = Version.of(current.generation(), logged);
    listener.run();
    records.stream()
        .map(entry -> entry.write().ledgerEntry())
        .filter(Objects::nonNull)
        .forEach(ledger::remember);
  }

  /** Makes the change durable and then visible. If it is not made, its new segments are deleted. */
  void commit(Change change) {
    Generation previous;
    synchronized (committing) {
      previous = current.generation();
      List<Dataset> datasets;
      LedgerFile before = catalog.ledger();
      Runnable updateLedger;
      try {
        ownership.checkWritable();
        datasets = apply(change, previous);
        updateLedger = writeCatalog(change, datasets);
      } catch (RuntimeException e) {
        change.added().values().forEach(segments::delete);
        throw e;
      }
      try {
        Disk.syncFolder(folder);
        switchTo(new Generation(datasets), catalog.firstLog());
        listener.run();
        updateLedger.run();
        change.writeIds().forEach(ledger::remember);
      } catch (RuntimeException | Error e) {
        inDoubt = true;
        ownership.refuseWrites(
            e instanceof HdException known
                ? known
                : new HdException(ErrorCode.STORAGE_FAILED, Faults.explain(e).getMessage(), e));
        throw e;
      }
      if (catalog.ledger().number() != before.number()) {
        catalog.ledger().deleteOthers(folder);
      }
      fitMargin();
    }
    change.replaced().forEach(Segment::markReplaced);
    previous.unpin();
  }

  @Override
  public void close() {
    synchronized (committing) {
      closed = true;
      current.generation().unpin();
    }
  }

  private List<Dataset> apply(Change change, Generation generation) {
    Map<String, Dataset> datasets = new HashMap<>();
    generation.datasets().forEach(dataset -> datasets.put(dataset.schema().id(), dataset));
    Set<Segment> replaced = Set.copyOf(change.replaced());
    change
        .added()
        .forEach(
            (schema, added) -> {
              boolean known = generation.has(schema);
              Dataset old =
                  datasets.getOrDefault(
                      schema.id(), new Dataset(schema, inherited(schema, generation), List.of()));
              datasets.put(
                  schema.id(),
                  dataset(
                      known ? old.schema() : storable(old.schema().extendedBy(schema)),
                      old.retention(),
                      old.segments().stream()
                          .filter(segment -> !replaced.contains(segment))
                          .toList(),
                      added));
            });
    Change.Amendment amendment = change.amendment();
    if (amendment != null) {
      for (String id : amendment.datasetIds()) {
        datasets.computeIfPresent(
            generation.named(id).schema().id(), (_, dataset) -> amendment.dataset().apply(dataset));
      }
    }
    return List.copyOf(datasets.values());
  }

  /** A dataset and its broadcast writes share a retention, whichever came to this store first. */
  private static Retention inherited(Schema created, Generation generation) {
    return generation.twinOf(created).map(Dataset::retention).orElse(Retention.OFF);
  }

  /** A schema that cannot be read back would make the whole catalog unreadable. */
  static Schema storable(Schema schema) {
    var _ = SchemaJson.read(SchemaJson.write(schema));
    return schema;
  }

  private Dataset dataset(
      Schema schema, Retention retention, List<Segment> kept, List<SegmentInfo> added) {
    return new Dataset(
        schema,
        retention,
        Stream.concat(
                kept.stream(), added.stream().map(info -> new Segment(segments, schema, info)))
            .toList());
  }

  /** Returns what brings the ledger in memory up to date. */
  private Runnable writeCatalog(Change change, List<Dataset> datasets) {
    Change.Amendment amendment = change.amendment();
    Ledger.Update update =
        ledger.prepare(
            catalog.ledger(),
            change.writeIds(),
            amendment == null ? null : amendment.ledger(),
            segments.now());
    Catalog next =
        new Catalog(
            catalog.storeId(),
            Math.max(catalog.firstLog(), change.firstLog()),
            update.file(),
            datasets.stream()
                .map(
                    dataset ->
                        new Catalog.Entry(
                            dataset.schema(),
                            dataset.retention(),
                            dataset.segments().stream().map(Segment::info).toList()))
                .toList());
    next.write(folder);
    catalog = next;
    return update.apply();
  }

  private void fitMargin() {
    room.fitTo(catalog);
  }

  private static <T> T holding(Lock lock, Supplier<T> step) {
    lock.lock();
    try {
      return step.get();
    } finally {
      lock.unlock();
    }
  }

  private synchronized void switchTo(Generation generation, long firstLog) {
    current =
        Version.of(
            generation,
            current.logged().stream().filter(entry -> entry.logNumber() >= firstLog).toList());
  }
}
