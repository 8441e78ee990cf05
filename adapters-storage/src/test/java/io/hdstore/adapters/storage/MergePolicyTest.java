package io.hdstore.adapters.storage;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.adapters.storage.segment.SideInfo;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToLongFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MergePolicyTest {
  private static final long RUN = 1 << 20;

  private final MergePolicy policy = new MergePolicy(RUN);

  @Test
  void fullSegmentsThatOnlyTouchAreLeftAlone() {
    assertThat(policy.choose(segments(100, RUN, i -> 60L * i, 60))).isEmpty();
  }

  @Test
  void fullSegmentsInsideOneBatchAreLeftAlone() {
    assertThat(policy.choose(segments(100, RUN, _ -> 0, 0))).isEmpty();
  }

  @Test
  void fourFullSegmentsThatOverlapMergeAndThreeDoNot() {
    assertThat(policy.choose(segments(4, RUN, i -> 60L * i, 6000))).hasSize(4);
    assertThat(policy.choose(segments(3, RUN, i -> 60L * i, 6000))).isEmpty();
  }

  @Test
  void aFullSegmentWithABlockForEachBatchNeedsNoSorting() {
    assertThat(policy.isDense(segments(1, RUN, _ -> 0, 180).getFirst(), 60)).isTrue();
    assertThat(policy.isDense(segments(1, RUN, _ -> 0, 6000).getFirst(), 60)).isFalse();
    assertThat(policy.isDense(segments(1, RUN / 5, _ -> 0, 0).getFirst(), 60)).isFalse();
  }

  @Test
  void smallSegmentsMergeWhereverTheyLie() {
    assertThat(policy.choose(segments(40, 10, i -> 60_000L * i, 0))).hasSize(16);
  }

  @Test
  void noMergeMakesASegmentPastTheLimit() {
    assertThat(policy.choose(segments(10, 20 * RUN, _ -> 0, 6000))).isEmpty();
  }

  @Test
  void aStreamOfSmallOverlappingSegmentsIsRewrittenABoundedNumberOfTimes() {
    List<SegmentInfo> live = new ArrayList<>();
    long added = 0;
    long rewritten = 0;
    for (int id = 1; id <= 50_000; id++) {
      live.add(segment(id, 2000, Value.of(0), Value.of(6000)));
      added += 2000;
      for (var group = policy.choose(live); !group.isEmpty(); group = policy.choose(live)) {
        long weight = group.stream().mapToLong(SegmentInfo::weight).sum();
        live.removeAll(group);
        live.add(segment(-id, weight, Value.of(0), Value.of(6000)));
        rewritten += weight;
      }
      assertThat(live.size()).isLessThan(30);
    }
    assertThat(rewritten).isLessThan(8 * added);
  }

  @Test
  void aYearOfFullSegmentsEndsInFewFilesWithFewCopies() {
    List<SegmentInfo> live = new ArrayList<>();
    long copied = 0;
    for (int id = 1; id <= 4000; id++) {
      live.add(segment(id, RUN / 4, Value.of(id), Value.of(id)));
      assertThat(policy.chooseOlder(live, 3599)).as("none is an hour old").isEmpty();
      List<SegmentInfo> group = policy.chooseOlder(live, 3600);
      if (!group.isEmpty()) {
        long weight = group.stream().mapToLong(SegmentInfo::weight).sum();
        live.set(
            live.indexOf(group.getFirst()),
            segment(-id, weight, group.getFirst().low(), group.getLast().high()));
        live.removeAll(group);
        copied += weight;
      }
    }
    assertThat(live.size()).isLessThan(1000 / 8 + 16);
    assertThat(copied).isLessThan(3 * 1000 * RUN);
  }

  private static SegmentInfo segment(long id, long weight, Value low, Value high) {
    return new SegmentInfo(
        id,
        weight,
        low,
        high,
        weight,
        30 * weight,
        0,
        Extent.NONE,
        new SideInfo(id, 0, IndexSettings.DEFAULT));
  }

  private static List<SegmentInfo> segments(
      int count, long weight, IntToLongFunction low, long span) {
    return IntStream.range(0, count)
        .mapToObj(
            i ->
                segment(
                    i, weight, Value.of(low.applyAsLong(i)), Value.of(low.applyAsLong(i) + span)))
        .toList();
  }
}
