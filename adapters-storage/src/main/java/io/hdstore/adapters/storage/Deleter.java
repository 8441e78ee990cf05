package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Ledger;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentCopier;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Deletes records and datasets. Its caller keeps merges out. */
final class Deleter {
  private final Versions versions;
  private final Flusher flusher;
  private final SegmentFolder folder;

  Deleter(Versions versions, Flusher flusher, SegmentFolder folder) {
    this.versions = versions;
    this.flusher = flusher;
    this.folder = folder;
  }

  /** What a delete took. */
  record Loss(long records, long bytes) {
    static final Loss NONE = new Loss(0, 0);

    Loss plus(Loss other) {
      return new Loss(records + other.records, bytes + other.bytes);
    }
  }

  /** The long part runs while writes go on. They wait only while what they added is dealt with. */
  Loss delete(List<String> ids, Selection selection) {
    try (Cut cut = new Cut(ids, selection)) {
      cut.catchUp();
      return versions.betweenWrites(
          () -> {
            cut.catchUp();
            return cut.commit(revision(ids, entry -> entry.without(selection)));
          });
    }
  }

  /** Drops a dataset with its broadcast writes. */
  Loss drop(String id) {
    return versions.betweenWrites(
        () -> {
          List<String> ids = parts(id).stream().map(Dataset::id).toList();
          // The log must hold no record of a dataset that the catalog lacks.
          ids.forEach(flusher::flush);
          List<Dataset> parts = parts(id);
          List<Segment> segments =
              parts.stream().flatMap(part -> part.segments().stream()).toList();
          versions.commit(
              Change.replacing(segments, Map.of())
                  .with(new Change.Amendment(ids, _ -> null, revision(ids, _ -> null))));
          return parts.stream()
              .map(part -> new Loss(part.rows(), part.bytes()))
              .reduce(Loss.NONE, Loss::plus);
        });
  }

  /**
   * Deletes from the segments with as little room as can be: first those that the selection covers,
   * and then one at a time from those that it cuts, smallest first. The log and the ledger are left
   * to the full delete that must follow.
   */
  Loss deleteInSteps(String id, Selection selection) {
    Loss loss = deleteWholeSegments(id, selection);
    List<Segment> left = new ArrayList<>(versions.current().generation().named(id).segments());
    left.sort(Comparator.comparingLong(segment -> segment.info().bytes()));
    for (Segment segment : left) {
      try (Cut cut = new Cut(List.of(id), selection)) {
        cut.take(segment::equals);
        loss = cut.replaced.isEmpty() ? loss : loss.plus(cut.commit(null));
      }
    }
    return loss;
  }

  private Loss deleteWholeSegments(String id, Selection selection) {
    Dataset dataset = versions.current().generation().named(id);
    Dataset lost =
        new Dataset(
            dataset.schema(),
            dataset.retention(),
            dataset.segments().stream()
                .filter(
                    segment -> selection.shareOf(segment.info().extent()) == Selection.Share.ALL)
                .toList());
    versions.commit(Change.replacing(dataset.schema(), lost.segments(), List.of()));
    return new Loss(lost.rows(), lost.bytes());
  }

  private List<Dataset> parts(String id) {
    return versions.current().generation().partsOf(id);
  }

  private static Ledger.Revision revision(List<String> ids, Ledger.Revision ofDataset) {
    return entry -> ids.contains(entry.key().datasetId()) ? ofDataset.of(entry) : entry;
  }

  /** The segments that one delete replaces, and what it has written in their place. */
  private final class Cut implements AutoCloseable {
    private final List<String> ids;
    private final Selection selection;
    private final Set<Segment> seen = new HashSet<>();
    private final List<Segment> replaced = new ArrayList<>();
    private final Map<String, List<SegmentInfo>> rests = new HashMap<>();

    Cut(List<String> ids, Selection selection) {
      this.ids = ids;
      this.selection = selection;
    }

    void catchUp() {
      ids.forEach(flusher::flush);
      take(seen::add);
    }

    void take(Predicate<Segment> isDue) {
      try (Pin pin = versions.pin()) {
        ids.forEach(id -> take(pin.named(id), isDue));
      }
    }

    Loss commit(Ledger.@Nullable Revision ledger) {
      Generation generation = versions.current().generation();
      Map<Schema, List<SegmentInfo>> bySchema = new HashMap<>();
      rests.forEach((id, rest) -> bySchema.put(generation.named(id).schema(), rest));
      List<SegmentInfo> added = rests.values().stream().flatMap(List::stream).toList();
      rests.clear();
      versions.commit(
          Change.replacing(replaced, bySchema)
              .with(new Change.Amendment(ids, dataset -> dataset, ledger)));
      return new Loss(lost(added, SegmentInfo::rows), Math.max(0, lost(added, SegmentInfo::bytes)));
    }

    private void take(Dataset dataset, Predicate<Segment> isDue) {
      List<SegmentInfo> rest = rests.computeIfAbsent(dataset.id(), _ -> new ArrayList<>());
      for (Segment segment : dataset.segments()) {
        long selected = isDue.test(segment) ? selection.count(dataset.schema(), segment) : 0;
        if (selected > 0) {
          replaced.add(segment);
          if (selected < segment.info().rows()) {
            rest.addAll(SegmentCopier.without(folder, dataset.schema(), segment, selection));
          }
        }
      }
    }

    private long lost(List<SegmentInfo> added, ToLongFunction<SegmentInfo> measure) {
      return replaced.stream().map(Segment::info).mapToLong(measure).sum()
          - added.stream().mapToLong(measure).sum();
    }

    @Override
    public void close() {
      rests.values().forEach(folder::delete);
    }
  }
}
