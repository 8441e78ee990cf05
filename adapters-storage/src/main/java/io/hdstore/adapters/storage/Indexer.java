package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentFolder;
import io.hdstore.adapters.storage.segment.SegmentIndexer;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.application.dataset.IndexReport;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Brings segments up to their dataset's index settings, the newest first. It works in short steps,
 * and each ends with one change of the catalog, so an interruption loses one step at most.
 */
final class Indexer {
  private static final int RUNS_PER_STEP = 4;
  private static final int SEGMENTS_PER_STEP = 64;

  private final Versions versions;
  private final SegmentFolder folder;
  private final Room room;
  private final long stepWeight;

  Indexer(Versions versions, SegmentWriter.Settings settings, Room room) {
    this.versions = versions;
    this.folder = settings.folder();
    this.room = room;
    this.stepWeight = (long) RUNS_PER_STEP * settings.runWeight();
  }

  /** How the segments stand to this schema's settings. */
  IndexReport survey(Schema wanted) {
    try (Pin pin = versions.pin()) {
      List<Segment> all = pin.named(wanted.id()).segments();
      List<Segment> stale = stale(all, new SegmentIndexer(folder, wanted));
      return new IndexReport(
          all.size() - stale.size(),
          stale.size(),
          stale.stream().mapToLong(segment -> segment.info().rows()).sum(),
          all.stream().mapToLong(segment -> segment.info().side().bytes()).sum(),
          IndexReport.Work.NONE);
    }
  }

  /** Takes one step. Its caller keeps merges and deletes out. */
  IndexReport.Work step(String id) {
    try (Pin pin = versions.pin()) {
      Dataset dataset = pin.named(id);
      SegmentIndexer indexer = new SegmentIndexer(folder, dataset.schema());
      Map<Segment, Segment> successors = new HashMap<>();
      try {
        build(dataset, indexer, successors);
        if (!successors.isEmpty()) {
          versions.commit(Change.amending(List.of(id), now -> withSuccessors(now, successors)));
        }
      } catch (RuntimeException | Error e) {
        if (!versions.isInDoubt()) {
          successors.values().forEach(successor -> folder.delete(successor.info().side()));
        }
        throw e;
      }
      successors.forEach(Segment::markSucceededBy);
      return new IndexReport.Work(successors.size(), indexer.builtChunks(), indexer.copiedChunks());
    }
  }

  /** A damaged segment holds up no other, and is reported when only such are left. */
  private void build(Dataset dataset, SegmentIndexer indexer, Map<Segment, Segment> successors) {
    HdException damage = null;
    long weight = 0;
    for (Segment segment : stale(dataset.segments(), indexer).reversed()) {
      if (weight >= stepWeight || successors.size() == SEGMENTS_PER_STEP) {
        break;
      }
      room.checkForWrite();
      try {
        successors.put(segment, segment.with(dataset.schema(), indexer.index(segment)));
        weight += segment.info().weight();
      } catch (HdException e) {
        if (e.code() != ErrorCode.DAMAGED_FILE) {
          throw e;
        }
        damage = e;
      }
    }
    if (damage != null && successors.isEmpty()) {
      throw damage;
    }
  }

  private static List<Segment> stale(List<Segment> segments, SegmentIndexer indexer) {
    return segments.stream().filter(segment -> !indexer.isCurrent(segment)).toList();
  }

  private static Dataset withSuccessors(Dataset dataset, Map<Segment, Segment> successors) {
    return new Dataset(
        dataset.schema(),
        dataset.retention(),
        dataset.segments().stream().map(old -> successors.getOrDefault(old, old)).toList());
  }
}
