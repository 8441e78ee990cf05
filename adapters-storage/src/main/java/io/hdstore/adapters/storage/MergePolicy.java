package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/**
 * Chooses segments to merge. Weights fall into tiers, each four times the last, and only four or
 * more segments of one tier merge. So above the lowest tier a row is written once more for each.
 */
final class MergePolicy {
  private static final int MIN_GROUP = 4;
  private static final int MAX_GROUP = 16;

  /** A segment is older from this long after it was written, so a load is left in peace. */
  private static final long OLDER_SECONDS = 3600;

  private final long lowestTier;
  private final long fullWeight;
  private final long maxWeight;
  private final long joinedWeight;

  MergePolicy(long runWeight) {
    lowestTier = Math.max(1, runWeight / 256);
    fullWeight = runWeight / 4;
    maxWeight = runWeight * 64;
    joinedWeight = runWeight * 16;
  }

  /**
   * The next group, lightest tier first, or none. Small segments merge wherever they lie, and full
   * ones only where they cover the same batches.
   *
   * @param segments ordered by their first batch
   */
  List<SegmentInfo> choose(List<SegmentInfo> segments) {
    Map<Integer, List<SegmentInfo>> tiers =
        segments.stream()
            .collect(Collectors.groupingBy(this::tier, TreeMap::new, Collectors.toList()));
    for (List<SegmentInfo> tier : tiers.values()) {
      List<SegmentInfo> group =
          limited(tier.getFirst().weight() < fullWeight ? tier : overlapping(tier));
      if (group.size() >= MIN_GROUP) {
        return group;
      }
    }
    return List.of();
  }

  /**
   * The next older neighbours to join into one file, or none. A row is copied a few times at most,
   * since segments wait until no more would fit, and one of half the limit is left alone.
   *
   * @param segments ordered by their first batch
   */
  List<SegmentInfo> chooseOlder(List<SegmentInfo> segments, long now) {
    List<SegmentInfo> group = new ArrayList<>();
    long weight = 0;
    for (SegmentInfo next : segments) {
      if (next.weight() < fullWeight || now - next.written() < OLDER_SECONDS) {
        continue;
      }
      boolean done = next.weight() > joinedWeight / 2;
      if (done || weight + next.weight() > joinedWeight) {
        if (group.size() >= MIN_GROUP || weight > joinedWeight / 2) {
          return group;
        }
        group.clear();
        weight = 0;
      }
      if (!done) {
        group.add(next);
        weight += next.weight();
      }
      if (group.size() == MAX_GROUP) {
        return group;
      }
    }
    return List.of();
  }

  /**
   * Whether a full segment has about a block for each of its batches, as a busy collector's have.
   * Sorting it with others would not make its blocks narrower.
   */
  boolean isDense(SegmentInfo segment, long batchWidth) {
    if (!(segment.low() instanceof Value.Whole low && segment.high() instanceof Value.Whole high)) {
      return false;
    }
    double batches =
        1 + high.toBigInteger().subtract(low.toBigInteger()).doubleValue() / batchWidth;
    return segment.weight() >= fullWeight && segment.weight() / batches >= fullWeight / 2.0;
  }

  /** Whether merging the group takes only a moment. */
  boolean isQuick(List<SegmentInfo> group) {
    return group.stream().mapToLong(SegmentInfo::weight).sum() <= 2 * fullWeight;
  }

  private int tier(SegmentInfo segment) {
    return (Long.SIZE + 1 - Long.numberOfLeadingZeros(segment.weight() / lowestTier)) / 2;
  }

  /** The first segments that all overlap, by more than the batch where one ends and one begins. */
  private static List<SegmentInfo> overlapping(List<SegmentInfo> tier) {
    List<SegmentInfo> open = new ArrayList<>();
    for (SegmentInfo next : tier) {
      Predicate<SegmentInfo> ended = earlier -> earlier.high().compareTo(next.low()) <= 0;
      if (open.size() >= MIN_GROUP && (open.size() == MAX_GROUP || open.stream().anyMatch(ended))) {
        break;
      }
      open.removeIf(ended);
      if (!ended.test(next)) {
        open.add(next);
      }
    }
    return open;
  }

  private List<SegmentInfo> limited(List<SegmentInfo> candidates) {
    int count = 0;
    long weight = 0;
    for (SegmentInfo segment : candidates) {
      weight += segment.weight();
      if (count == MAX_GROUP || weight > maxWeight) {
        break;
      }
      count++;
    }
    return candidates.subList(0, count);
  }
}
