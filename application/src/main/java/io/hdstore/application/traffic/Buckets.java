package io.hdstore.application.traffic;

import io.hdstore.application.sql.Quote;
import java.math.BigInteger;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A window cut at each multiple of {@code step} seconds. The first and last may be short. */
public record Buckets(Window window, long step) {
  public static final int MAX_COUNT = 10_000;

  private static final int COUNT_FOR_A_CHART = 400;

  /** With this many batches a chart is fine enough, and summaries can answer it. */
  private static final int ENOUGH_BATCHES = 60;

  private static final long DAY = Duration.ofDays(1).toSeconds();
  private static final List<Long> ROUND_STEPS =
      List.of(1L, 2L, 5L, 10L, 15L, 30L, 60L, 120L, 300L, 600L, 1800L, 3600L, 10_800L, 21_600L);

  public Buckets {
    Traffic.requireWithin("The step", step, Integer.MAX_VALUE);
    Traffic.requireWithin(
        "The number of buckets of " + step + " s", count(window, step), MAX_COUNT);
  }

  static Buckets of(Selection selection, @Nullable Integer step) {
    Window window = selection.window();
    if (step != null) {
      return new Buckets(window, step);
    }
    long batch = selection.dataset().schema().interval();
    long least =
        Math.max(
            Math.ceilDiv(window.seconds(), COUNT_FOR_A_CHART),
            window.seconds() >= ENOUGH_BATCHES * batch ? batch : 1);
    return new Buckets(
        window,
        ROUND_STEPS.stream()
            .filter(round -> round >= least)
            .findFirst()
            .orElse(Math.ceilDiv(least, DAY) * DAY));
  }

  public int count() {
    return (int) count(window, step);
  }

  /** The multiple of the step at which a bucket begins, or would if the window did not cut it. */
  public Instant start(int bucket) {
    return Instant.ofEpochSecond(second(bucket));
  }

  public List<Instant> starts() {
    return IntStream.range(0, count()).mapToObj(this::start).toList();
  }

  /** How much of the bucket lies in the window. */
  public long seconds(int bucket) {
    return Math.min(second(bucket + 1), window.to()) - Math.max(second(bucket), window.from());
  }

  /** A record's time in steps since 1970, rounded down. */
  String sql(TimedDataset dataset) {
    return sql(dataset, step, window.from() >= 0);
  }

  /**
   * The same for any step.
   *
   * @param isAfter1970 whether no time is negative
   */
  public static String sql(TimedDataset dataset, long step, boolean isAfter1970) {
    String time = Quote.name(dataset.timeField());
    if (dataset.countsMicroseconds()) {
      // A scan can group by time_bucket, which counts from a midnight of its own.
      BigInteger part = BigInteger.valueOf(step).gcd(BigInteger.valueOf(DAY));
      return "floor(epoch(time_bucket(INTERVAL %s SECOND, %s)) / %s)".formatted(part, time, step);
    }
    // Integer division rounds towards zero.
    return isAfter1970 ? time + " // " + step : "floor(" + time + " / " + step + ")";
  }

  /** The bucket for a value of {@link #sql}. */
  int index(long steps) {
    return Math.toIntExact(steps - first());
  }

  private long second(int bucket) {
    return (first() + bucket) * step;
  }

  private long first() {
    return Math.floorDiv(window.from(), step);
  }

  private static long count(Window window, long step) {
    return Math.ceilDiv(window.to(), step) - Math.floorDiv(window.from(), step);
  }
}
