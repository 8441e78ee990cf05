package io.hdstore.domain.statistics;

import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Field;
import java.util.stream.LongStream;

/**
 * The widths that a timeline's bins can have. Each divides the next, so finer bins always add up to
 * coarser ones. The order is part of the file format.
 */
public enum TimeScale {
  /** Numbers of no known unit: 1, 5, 10, 50 and so on. */
  PLAIN(0),
  SECONDS(1),
  MICROSECONDS(1_000_000);

  @SuppressWarnings("ImmutableEnumChecker") // It is never changed.
  private final long[] widths;

  TimeScale(long second) {
    widths =
        second == 0
            ? fivesAndTens(1).toArray()
            : LongStream.concat(
                    fivesAndTens(1).takeWhile(width -> width < second),
                    LongStream.concat(
                        LongStream.of(1, 5, 10, 30, 60, 300, 600, 1800, 3600, 10_800, 21_600)
                            .map(seconds -> seconds * second),
                        fivesAndTens(86_400 * second)))
                .toArray();
  }

  public static TimeScale of(Expression time) {
    if (!(time instanceof Expression.FieldValue(Field field))) {
      return PLAIN;
    }
    return switch (field.type()) {
      case TIMESTAMP, INT32, UINT32 -> SECONDS;
      case DATETIME -> MICROSECONDS;
      default -> PLAIN;
    };
  }

  long width(int level) {
    return widths[level];
  }

  private static LongStream fivesAndTens(long unit) {
    LongStream.Builder widths = LongStream.builder().add(unit);
    for (long width = unit, step = 5; width <= Long.MAX_VALUE / step; step = 10 / step) {
      width *= step;
      widths.add(width);
    }
    return widths.build();
  }
}
