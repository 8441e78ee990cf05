package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What one version of the catalog names. It holds its segments until its last pin is gone. */
final class Generation {
  private final Map<String, Dataset> datasets;
  private final List<Schema> schemas;
  private final List<Runnable> releases = new ArrayList<>();
  private final AtomicInteger pins = new AtomicInteger(1);

  /** The creator has the first pin. */
  Generation(Collection<Dataset> all) {
    datasets = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    for (Dataset dataset : all) {
      datasets.put(dataset.schema().id(), dataset);
      dataset.segments().forEach(segment -> releases.add(segment.hold()));
    }
    schemas = datasets.values().stream().map(Dataset::schema).toList();
  }

  List<Schema> schemas() {
    return schemas;
  }

  Collection<Dataset> datasets() {
    return datasets.values();
  }

  /** The dataset with this ID, in any letter case. */
  Dataset named(String id) {
    Dataset dataset = datasets.get(id);
    if (dataset == null) {
      throw Schema.unknown(id);
    }
    return dataset;
  }

  /** Those of a dataset and its broadcast writes that exist. */
  List<Dataset> partsOf(String id) {
    return Stream.of(id, Schema.broadcastsOf(id))
        .map(datasets::get)
        .filter(Objects::nonNull)
        .toList();
  }

  @Nullable Dataset find(String id) {
    return datasets.get(id);
  }

  /**
   * Whether the dataset exists with this schema or a newer one. It is an error if a schema that is
   * neither older nor newer has its ID.
   */
  boolean has(Schema schema) {
    Dataset dataset = datasets.get(schema.id());
    if (dataset == null) {
      return false;
    }
    Schema stored = dataset.schema();
    boolean included = stored.includes(schema);
    if (!stored.id().equals(schema.id()) || !(included || schema.includes(stored))) {
      throw new HdException(
          ErrorCode.DATASET_EXISTS,
          "The dataset %s already exists with another schema. Use that schema, or another ID"
              .formatted(stored.id()));
    }
    return included;
  }

  /**
   * A writer's schema with the index settings of the stored dataset, which the writer may not know.
   * A dataset and its broadcast writes share them, whichever came to this store first.
   */
  Schema indexedAsStored(Schema written) {
    Dataset stored = datasets.get(written.id());
    if (stored == null) {
      stored = twinOf(written).orElse(null);
    }
    return stored == null ? written : written.indexedAs(stored.schema().indexes());
  }

  /** The broadcast writes of a dataset, or the dataset of some broadcast writes. */
  Optional<Dataset> twinOf(Schema schema) {
    return datasets.values().stream()
        .filter(
            other ->
                Schema.broadcastsOf(other.schema().id()).equals(schema.id())
                    || Schema.broadcastsOf(schema.id()).equals(other.schema().id()))
        .findFirst();
  }

  Stream<SegmentInfo> segments() {
    return datasets.values().stream()
        .flatMap(dataset -> dataset.segments().stream())
        .map(Segment::info);
  }

  /** Adds a pin, unless the last one is gone. */
  boolean tryPin() {
    return pins.getAndUpdate(count -> count == 0 ? 0 : count + 1) > 0;
  }

  void unpin() {
    if (pins.decrementAndGet() == 0) {
      releases.forEach(Runnable::run);
    }
  }
}
