package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.Arrays;
import java.util.List;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * Finds the greatest of very many groups without keeping them all. A first reading adds each row's
 * amount to a bucket that its key hashes to, which bounds every group in the bucket. A second
 * groups only the rows of the heavy buckets.
 */
public final class Sieve {
  private static final int BUCKET_BITS = 16;
  private static final int BUCKETS = 1 << BUCKET_BITS;
  private static final long MAX_LIMIT = 1000;

  /** Fewer groups than this stay in the cache, where one reading is quicker than two. */
  private static final int MANY_GROUPS = 4096;

  private final Shape shape;
  private final int amountColumn;
  private final ScanPlan plan;
  private final Scan scan;
  private final long floor;
  private final long[][] totals;
  private final long[][] hashes;
  private long sampledRows;
  private byte[] heavy = {};
  private long threshold;

  /**
   * @param accumulator one that never falls as rows are added
   * @param floor the least amount that a wanted group has, or 0 if the limit decides that
   */
  private Sieve(Stage stage, int accumulator, long floor, int workers) {
    shape = stage.shape;
    plan = stage.plan;
    scan = plan.scan();
    this.floor = floor;
    amountColumn = shape.keyWords() + accumulator;
    totals = new long[workers][0];
    hashes = new long[workers][Page.ROWS];
  }

  /** Null unless the scan wants only groups whose count or sum reaches some amount. */
  public static @Nullable Sieve forFloor(AggregationPlan aggregation, int workers) {
    for (Scan.GroupTest test : aggregation.tests()) {
      int accumulator = aggregation.risingAccumulator(test.column(), false);
      if (accumulator >= 0
          && !test.values().isEmpty()
          && test.values().ranges().getFirst().low() instanceof Value.Whole low
          && low.fitsLong()
          && low.low() > 1
          && mayPay(aggregation)) {
        return new Sieve(aggregation.main(), accumulator, low.low(), workers);
      }
    }
    return null;
  }

  /** Null unless the scan wants the first few groups by a falling count or sum. */
  public static @Nullable Sieve forLimit(AggregationPlan aggregation, int workers) {
    Scan scan = aggregation.scanPlan().scan();
    Scan.SortKey key = scan.order().getFirst();
    if (!key.descending() || scan.limit() > MAX_LIMIT || !mayPay(aggregation)) {
      return null;
    }
    int accumulator = aggregation.risingAccumulator(key.column(), key.nullsFirst());
    return accumulator < 0 ? null : new Sieve(aggregation.main(), accumulator, 0, workers);
  }

  private static boolean mayPay(AggregationPlan aggregation) {
    Stage stage = aggregation.main();
    return stage.plan.scan().limit() > 0
        && stage.shape.keyBits() > ArrayTable.MAX_KEY_BITS
        && stage.plan.rows() >= 4L * MANY_GROUPS
        && !aggregation.hasOtherStages();
  }

  /** Whether it is worth going on, once worker 0 has added this block alone. */
  public boolean suits(Block sample) {
    double meanTotal =
        (double) Arrays.stream(totals[0]).sum() / BUCKETS * plan.rows() / sample.header().rows();
    return 4 * sampledRows >= sample.header().rows()
        && Arrays.stream(totals[0]).filter(total -> total > 0).count() >= MANY_GROUPS
        && (floor == 0 || floor > 1.5 * meanTotal);
  }

  /** Ends the first reading, and tells whether so few buckets stand out that a second pays. */
  public boolean findHeavyBuckets() {
    long[] all = totals[0];
    for (int worker = 1; worker < totals.length; worker++) {
      for (int bucket = 0; bucket < totals[worker].length; bucket++) {
        all[bucket] += totals[worker][bucket];
      }
    }
    // The margin is for the other groups that share a leader's bucket.
    threshold = floor > 0 ? floor : totalAtLimit(all) / 2;
    heavy = new byte[BUCKETS];
    int count = 0;
    for (int bucket = 0; bucket < BUCKETS; bucket++) {
      heavy[bucket] = (byte) (all[bucket] >= threshold ? 1 : 0);
      count += heavy[bucket];
    }
    // Under a floor, a second reading cannot be in vain.
    return count <= BUCKETS / (floor > 0 ? 2 : 16);
  }

  private long totalAtLimit(long[] all) {
    PriorityQueue<Long> greatest = new PriorityQueue<>(List.of(0L));
    for (long total : all) {
      if (total > greatest.element()) {
        greatest.add(total);
        if (greatest.size() > scan.limit()) {
          greatest.remove();
        }
      }
    }
    return greatest.element();
  }

  /** Whether no group outside the heavy buckets can reach the last of these. */
  public boolean confirms(Rows first) {
    return first.size() == scan.limit()
        && Columns.value(
                first.column(scan.order().getFirst().column()), Kind.WHOLE, first.size() - 1)
            instanceof Value.Whole last
        && last.low() >= threshold;
  }

  boolean isFilled() {
    return heavy.length > 0;
  }

  void add(int worker, long[][] columns, int count) {
    if (totals[worker].length == 0) {
      totals[worker] = new long[BUCKETS];
    }
    long[] sums = totals[worker];
    long[] hash = hashes[worker];
    long[] amounts = columns[amountColumn];
    shape.hash(columns, 0, count, hash);
    for (int i = 0; i < count; i++) {
      sums[(int) (hash[i] >>> -BUCKET_BITS)] += amounts[i];
    }
    if (worker == 0) {
      sampledRows += count;
    }
  }

  /** Keeps the positions of the rows in heavy buckets, and returns how many they are. */
  int keep(int worker, long[][] columns, int[] positions, int count) {
    long[] hash = hashes[worker];
    shape.hash(columns, 0, count, hash);
    int kept = 0;
    for (int i = 0; i < count; i++) {
      positions[kept] = positions[i];
      kept += heavy[(int) (hash[i] >>> -BUCKET_BITS)];
    }
    return kept;
  }
}
