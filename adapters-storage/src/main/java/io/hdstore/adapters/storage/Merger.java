package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.SegmentWriter;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/** Replaces groups of segments by one segment each. */
final class Merger {
  private final Versions versions;
  private final SegmentWriter.Settings settings;
  private final MergePolicy policy;

  /** Segments of groups that held a damaged one. Skipping them lets all others go on merging. */
  private final Set<Long> unreadable = new HashSet<>();

  private @Nullable Generation settled;
  private volatile boolean hurried;

  Merger(Versions versions, SegmentWriter.Settings settings) {
    this.versions = versions;
    this.settings = settings;
    this.policy = new MergePolicy(settings.runWeight());
  }

  /** From now on only quick merges run, and a long one that is under way is given up. */
  void hurry() {
    hurried = true;
  }

  synchronized void mergeWhileDue() {
    for (Generation generation = versions.current().generation();
        !generation.equals(settled);
        generation = versions.current().generation()) {
      settled = null;
      try (Pin pin = versions.pin()) {
        pin.datasets().forEach(this::mergeOnce);
      }
      settled = generation;
    }
  }

  private void mergeOnce(Dataset dataset) {
    List<SegmentInfo> group =
        policy.choose(
            dataset.segments().stream()
                .map(Segment::info)
                .filter(info -> !unreadable.contains(info.id()))
                .toList());
    if (group.isEmpty()) {
      return;
    }
    boolean quick = policy.isQuick(group);
    Runnable checkpoint =
        () -> {
          if (hurried && !quick) {
            throw new CancellationException();
          }
        };
    List<Segment> inputs =
        dataset.segments().stream().filter(segment -> group.contains(segment.info())).toList();
    try {
      checkpoint.run();
      List<Block> blocks = inputs.stream().flatMap(input -> input.blocks().stream()).toList();
      List<SegmentInfo> merged =
          SegmentWriter.rewrite(settings, dataset.schema(), blocks, checkpoint);
      versions.commit(new Change(Map.of(dataset.schema(), merged), inputs, List.of(), 0));
    } catch (CancellationException closing) {
      // The inputs stay as they are, and the next owner of the folder merges them.
    } catch (HdException e) {
      if (e.code() == ErrorCode.DAMAGED_FILE) {
        group.forEach(info -> unreadable.add(info.id()));
      }
      throw e;
    }
  }
}
