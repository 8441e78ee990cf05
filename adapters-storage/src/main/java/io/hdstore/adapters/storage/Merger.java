package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentCopier;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Replaces groups of segments by one segment each. */
final class Merger {
  /** Segments grow older, and a disk gains room, with no change of the catalog. */
  private static final long RECHECK_SECONDS = 60;

  private final Versions versions;
  private final SegmentWriter.Settings settings;
  private final Room room;
  private final MergePolicy policy;

  /** Segments of groups that held a damaged one. Skipping them lets all others go on merging. */
  private final Set<Long> unreadable = ConcurrentHashMap.newKeySet();

  private final AtomicInteger waitingDeletes = new AtomicInteger();
  private @Nullable Generation settled;
  private long settledAt;
  private volatile boolean hurried;

  Merger(Versions versions, SegmentWriter.Settings settings, Room room) {
    this.versions = versions;
    this.settings = settings;
    this.room = room;
    this.policy = new MergePolicy(settings.runWeight());
  }

  /** From now on only quick merges run, and a long one that is under way is given up. */
  void hurry() {
    hurried = true;
  }

  /** Runs a step during which no other replaces segments. A merge under way is given up. */
  <T> T excluded(Supplier<T> step) {
    waitingDeletes.incrementAndGet();
    synchronized (this) {
      waitingDeletes.decrementAndGet();
      settled = null;
      return step.get();
    }
  }

  /** Whether a segment that is still in use has been left out, because its merge met damage. */
  boolean hasMetDamage() {
    return versions
        .current()
        .generation()
        .segments()
        .anyMatch(info -> unreadable.contains(info.id()));
  }

  synchronized void mergeWhileDue() {
    long now = settings.folder().now();
    if (Math.abs(now - settledAt) >= RECHECK_SECONDS) {
      settled = null;
      settledAt = now;
    }
    for (Generation generation = versions.current().generation();
        !generation.equals(settled) && waitingDeletes.get() == 0;
        generation = versions.current().generation()) {
      settled = null;
      try (Pin pin = versions.pin()) {
        pin.datasets().forEach(this::mergeOnce);
      }
      settled = generation;
    }
  }

  private void mergeOnce(Dataset dataset) {
    List<SegmentInfo> candidates =
        dataset.segments().stream()
            .map(Segment::info)
            .filter(info -> !unreadable.contains(info.id()))
            .toList();
    long batchWidth = dataset.schema().batchWidth();
    List<SegmentInfo> unsorted =
        policy.choose(
            candidates.stream().filter(info -> !policy.isDense(info, batchWidth)).toList());
    List<SegmentInfo> group =
        unsorted.isEmpty() ? policy.chooseOlder(candidates, settings.folder().now()) : unsorted;
    if (group.isEmpty() || !room.has(group.stream().mapToLong(SegmentInfo::bytes).sum())) {
      return;
    }
    boolean quick = policy.isQuick(group);
    Runnable checkpoint =
        () -> {
          if ((hurried || waitingDeletes.get() > 0) && !quick) {
            throw new CancellationException();
          }
        };
    Schema schema = dataset.schema();
    List<Segment> inputs =
        dataset.segments().stream().filter(segment -> group.contains(segment.info())).toList();
    try {
      checkpoint.run();
      List<SegmentInfo> merged =
          unsorted.isEmpty()
              ? SegmentCopier.join(settings.folder(), schema, inputs, checkpoint)
              : SegmentWriter.rewrite(
                  settings,
                  schema,
                  inputs.stream().flatMap(input -> input.blocks().stream()).toList(),
                  checkpoint);
      versions.commit(Change.replacing(schema, inputs, merged));
    } catch (CancellationException givenUp) {
      // The inputs stay as they are, and are merged later.
    } catch (HdException e) {
      if (e.code() == ErrorCode.DAMAGED_FILE) {
        group.forEach(info -> unreadable.add(info.id()));
      }
      throw e;
    }
  }
}
