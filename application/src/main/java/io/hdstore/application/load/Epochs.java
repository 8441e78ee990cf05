package io.hdstore.application.load;

/**
 * Tells the unit of a number that counts from 1970, by the only one that makes it a likely time.
 */
final class Epochs {
  static final long NANOS_PER_SECOND = 1_000_000_000;

  /** The start of 1980. */
  static final long FIRST_SECOND = 315_532_800;

  /** In 2286. */
  static final long END_SECOND = 10_000_000_000L;

  private Epochs() {}

  /** 1 for seconds, 1000 for milliseconds and so on to nanoseconds, or 0 if it is none of them. */
  static long perSecond(long number) {
    for (long unit = 1; unit <= NANOS_PER_SECOND; unit *= 1000) {
      // No long reaches the end in nanoseconds.
      if (unit == NANOS_PER_SECOND || number < END_SECOND * unit) {
        return number >= FIRST_SECOND * unit ? unit : 0;
      }
    }
    return 0;
  }

  static long nanosInSecond(long ticks, long perSecond) {
    return Math.floorMod(ticks, perSecond) * (NANOS_PER_SECOND / perSecond);
  }
}
