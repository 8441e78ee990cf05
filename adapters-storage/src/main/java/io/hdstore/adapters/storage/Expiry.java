package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.segment.Extent;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.Selection;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.schema.DeltaTime;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.math.BigInteger;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Finds the records that a retention does not keep. They are always the oldest by their own time.
 */
final class Expiry {
  /** A dataset that is too large shrinks to this share of its limit, so it is not cut each poll. */
  private static final double SIZE_AFTER = 0.95;

  private static final long MAX_STEP_SECONDS = 24 * 3600;
  private static final int STEPS_PER_AGE = 100;

  private Expiry() {}

  /**
   * The moment from which the background measures age. It moves in steps, because each one rewrites
   * the segment that holds the oldest records.
   */
  static long lastStep(Retention retention, long now) {
    long step = Math.clamp(retention.maxAgeSeconds() / STEPS_PER_AGE, 1, MAX_STEP_SECONDS);
    return now - Math.floorMod(now, step);
  }

  /** Whether anything is to be deleted. It opens no file. */
  static boolean isDue(Version version, Dataset dataset, long now) {
    Retention retention = dataset.retention();
    if (retention.isOff() || isTooLarge(dataset, retention)) {
      return !retention.isOff();
    }
    Selection old = byAge(dataset.schema(), retention, now);
    return Stream.concat(
            dataset.segments().stream().map(segment -> segment.info().extent()),
            version.logBlocks(dataset).stream()
                .map(block -> Extent.of(dataset.schema(), block.header())))
        .anyMatch(extent -> old.shareOf(extent) != Selection.Share.NONE);
  }

  static boolean isTooLarge(Dataset dataset, Retention retention) {
    return retention.maxBytes() > 0 && dataset.bytes() > retention.maxBytes();
  }

  /** The records to delete, for a caller that holds the segments. */
  static Selection of(Dataset dataset, Retention retention, long now) {
    Selection old = byAge(dataset.schema(), retention, now);
    return isTooLarge(dataset, retention)
            && dataset.bytes() - bytesOf(dataset, old) > retention.maxBytes()
        ? bySize(dataset, dataset.bytes() - (long) (SIZE_AFTER * (double) retention.maxBytes()))
        : old;
  }

  /** About how much of the files the selected records take. */
  static long bytesOf(Dataset dataset, Selection selection) {
    long bytes = 0;
    for (Segment segment : dataset.segments()) {
      double share =
          (double) selection.count(dataset.schema(), segment) / (double) segment.info().rows();
      bytes += Math.round(share * (double) segment.info().bytes());
    }
    return bytes;
  }

  private static Selection byAge(Schema dataset, Retention retention, long now) {
    Field time = Retention.timeOf(dataset);
    long cutoff = (now - retention.maxAgeSeconds()) * DeltaTime.Unit.of(time).perSecond();
    return retention.maxAgeSeconds() == 0
        ? new Selection(time.id(), ValueSet.NONE)
        : Selection.of(time, Range.below(Value.of(cutoff), false));
  }

  /**
   * Searches for the earliest cut that frees enough. It counts rows, so outliers cannot move it.
   */
  private static Selection bySize(Dataset dataset, long excess) {
    Field time = Retention.timeOf(dataset.schema());
    Extent.Bounds bounds =
        dataset.segments().stream()
            .map(segment -> segment.info().extent())
            .reduce(Extent.NONE, Extent::union)
            .in(time.id())
            .orElseThrow();
    Function<BigInteger, Selection> through =
        last -> Selection.of(time, Range.below(Value.Whole.of(last), true));
    BigInteger low = ((Value.Whole) bounds.min()).toBigInteger();
    BigInteger high = ((Value.Whole) bounds.max()).toBigInteger();
    while (low.compareTo(high) < 0) {
      BigInteger middle = low.add(high).shiftRight(1);
      if (bytesOf(dataset, through.apply(middle)) >= excess) {
        high = middle;
      } else {
        low = middle.add(BigInteger.ONE);
      }
    }
    return through.apply(low);
  }
}
