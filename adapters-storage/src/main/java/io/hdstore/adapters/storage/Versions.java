package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Catalog;
import io.hdstore.adapters.storage.catalog.Ledger;
import io.hdstore.adapters.storage.file.Disk;
import io.hdstore.adapters.storage.file.FolderLock;
import io.hdstore.adapters.storage.log.Logged;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The current version of a folder, and the two ways to the next: the log and the catalog. */
final class Versions implements AutoCloseable {
  private final Path folder;
  private final FolderLock ownership;
  private final SegmentFolder segments;
  private final Ledger ledger;

  /** Held through a whole catalog change, while this object's own lock covers only the switch. */
  private final Object committing = new Object();

  private Catalog catalog;
  private volatile Version current;
  private volatile boolean closed;

  Versions(Path folder, FolderLock ownership, SegmentFolder segments, Catalog catalog) {
    this.folder = folder;
    this.ownership = ownership;
    this.segments = segments;
    this.catalog = catalog;
    this.ledger = new Ledger(folder, catalog.ledgerBytes());
    List<Dataset> datasets = new ArrayList<>();
    catalog.datasets().forEach((schema, all) -> datasets.add(dataset(schema, List.of(), all)));
    this.current = Version.of(new Generation(datasets), List.of());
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
        return new Pin(version);
      }
    }
    throw new HdException(ErrorCode.STORAGE_FAILED, "The store is closed");
  }

  /** Shows records that are durable in the log. */
  synchronized void publish(List<Logged> records) {
    List<Logged> logged = new ArrayList<>(current.logged());
    logged.addAll(records);
    current = Version.of(current.generation(), logged);
  }

  /** Makes the change durable and then visible. If it is not made, its new segments are deleted. */
  void commit(Change change) {
    Generation previous;
    synchronized (committing) {
      previous = current.generation();
      List<Dataset> datasets;
      try {
        ownership.checkWritable();
        datasets = apply(change, previous);
        writeCatalog(change, datasets);
      } catch (RuntimeException e) {
        change.added().values().forEach(segments::delete);
        throw e;
      }
      try {
        Disk.syncFolder(folder);
        switchTo(new Generation(datasets), catalog.firstLog());
      } catch (RuntimeException | Error e) {
        ownership.refuseWrites(new HdException(ErrorCode.STORAGE_FAILED, e.toString(), e));
        throw e;
      }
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
    change
        .added()
        .forEach(
            (schema, added) -> {
              List<Segment> kept = new ArrayList<>();
              if (generation.has(schema)) {
                kept.addAll(generation.named(schema.id()).segments());
                kept.removeAll(change.replaced());
              } else {
                checkStorable(schema);
              }
              datasets.put(schema.id(), dataset(schema, kept, added));
            });
    return List.copyOf(datasets.values());
  }

  /** A schema that cannot be read back would make the whole catalog unreadable. */
  private static void checkStorable(Schema schema) {
    var _ = SchemaJson.read(SchemaJson.write(schema));
  }

  private Dataset dataset(Schema schema, List<Segment> kept, List<SegmentInfo> added) {
    return new Dataset(
        schema,
        Stream.concat(
                kept.stream(), added.stream().map(info -> new Segment(segments, schema, info)))
            .toList());
  }

  private void writeCatalog(Change change, List<Dataset> datasets) {
    Map<Schema, List<SegmentInfo>> named = new LinkedHashMap<>();
    for (Dataset dataset : datasets) {
      named.put(dataset.schema(), dataset.segments().stream().map(Segment::info).toList());
    }
    Catalog next =
        new Catalog(
            Math.max(catalog.firstLog(), change.firstLog()),
            ledger.append(catalog.ledgerBytes(), change.writeIds()),
            named);
    next.write(folder);
    catalog = next;
  }

  private synchronized void switchTo(Generation generation, long firstLog) {
    current =
        Version.of(
            generation,
            current.logged().stream().filter(entry -> entry.logNumber() >= firstLog).toList());
  }
}
