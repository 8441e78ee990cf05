package io.hdstore.domain.value;

import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** The values between two ends. An end that is null is unbounded. */
public record Range(
    @Nullable Value low, boolean includesLow, @Nullable Value high, boolean includesHigh) {
  public static final Range ALL = new Range(null, false, null, false);

  public static Range of(Value value) {
    return closed(value, value);
  }

  public static Range closed(Value low, Value high) {
    return new Range(low, true, high, true);
  }

  public static Range above(Value low, boolean inclusive) {
    return new Range(low, inclusive, null, false);
  }

  public static Range below(Value high, boolean inclusive) {
    return new Range(null, false, high, inclusive);
  }

  /** The strings that start with some text, which is not empty. */
  public static Range startingWith(String prefix) {
    byte[] beyond = prefix.getBytes(StandardCharsets.UTF_8);
    // UTF-8 has no byte of 255.
    beyond[beyond.length - 1]++;
    return new Range(Value.of(prefix), true, new Value.Bytes(beyond), false);
  }

  public boolean isEmpty() {
    if (low == null || high == null) {
      return false;
    }
    int order = low.compareTo(high);
    return order > 0 || (order == 0 && !(includesLow && includesHigh));
  }

  /** The only value in the range, if it has exactly one. */
  public @Nullable Value point() {
    return low != null && high != null && includesLow && includesHigh && low.compareTo(high) == 0
        ? low
        : null;
  }

  /** Whether every value of the range is less than this one. */
  public boolean endsBefore(Value value) {
    return high != null && high.compareTo(value) < (includesHigh ? 0 : 1);
  }

  /** Whether every value of the range is greater than this one. */
  public boolean startsAfter(Value value) {
    return low != null && value.compareTo(low) < (includesLow ? 0 : 1);
  }
}
