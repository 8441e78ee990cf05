package io.hdstore.application.traffic;

import io.hdstore.domain.error.HdException;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Sums over time, with every bucket filled.
 *
 * @param series the top groups, greatest first, and then all the others if they add up to anything
 */
public record TimeSeries(Buckets buckets, List<Series> series) {
  public static final int MAX_SERIES = 100;
  public static final int MAX_POINTS = 200_000;

  /**
   * @param key null for the series of all other groups
   */
  public record Series(
      Buckets buckets, @Nullable List<@Nullable String> key, List<BigDecimal> sums) {
    public BigDecimal total() {
      return sums.stream().reduce(BigDecimal.ZERO, BigDecimal::add);
    }

    /** Each bucket's sum for one of its seconds. */
    public double[] rates() {
      return IntStream.range(0, sums.size()).mapToDouble(this::rate).toArray();
    }

    /**
     * The least rate that this share of the whole buckets does not exceed, empty ones included.
     * Null if the window holds no whole bucket.
     */
    public @Nullable Double percentile(double percent) {
      requirePercent(percent);
      double[] rates =
          IntStream.range(0, sums.size())
              .filter(bucket -> buckets.seconds(bucket) == buckets.step())
              .mapToDouble(this::rate)
              .sorted()
              .toArray();
      int rank =
          BigDecimal.valueOf(percent)
              .multiply(BigDecimal.valueOf(rates.length, 2))
              .setScale(0, RoundingMode.CEILING)
              .intValueExact();
      return rates.length == 0 ? null : rates[rank - 1];
    }

    private double rate(int bucket) {
      return sums.get(bucket).doubleValue() / (double) buckets.seconds(bucket);
    }
  }

  /** Every group together. */
  public Series all() {
    List<BigDecimal> sums =
        IntStream.range(0, buckets.count())
            .mapToObj(
                bucket ->
                    series.stream()
                        .map(each -> each.sums.get(bucket))
                        .reduce(BigDecimal.ZERO, BigDecimal::add))
            .toList();
    return new Series(buckets, List.of(), sums);
  }

  static void requirePercent(double percent) {
    if (!(percent > 0 && percent <= 100)) {
      throw HdException.invalid("A percentile must be above 0 and at most 100, not " + percent);
    }
  }
}
