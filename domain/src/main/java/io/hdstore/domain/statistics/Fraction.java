package io.hdstore.domain.statistics;

import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.RoundingMode;

/** Which quantile is wanted: a decimal from 0 to 1, so that no rounding moves its rank. */
public record Fraction(BigDecimal value) {
  /** A fraction has this many decimal places. */
  public static final int PLACES = 15;

  public static final long UNITS = Math.powExact(10L, PLACES);

  public Fraction {
    value = value.setScale(PLACES, RoundingMode.HALF_EVEN);
  }

  public static Fraction ofUnits(long units) {
    return new Fraction(BigDecimal.valueOf(units, PLACES));
  }

  public long units() {
    return value.unscaledValue().longValueExact();
  }

  /** The place of the quantile among so many sorted values, from 1, as in {@code quantile_disc}. */
  public long rankAmong(long count) {
    BigDecimal share = value.multiply(BigDecimal.valueOf(count));
    return Math.max(1, share.setScale(0, RoundingMode.CEILING).longValueExact());
  }

  /**
   * What a {@link Distribution} with these bounds gives for the quantile.
   *
   * @param found the exact quantile, or any value in its bucket
   */
  public Value estimate(Value found, Value min, Value max) {
    if (value.signum() == 0) {
      return min;
    }
    return value.compareTo(BigDecimal.ONE) == 0 ? max : LogBuckets.middle(found, min, max);
  }
}
