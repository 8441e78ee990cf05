package io.hdstore.spark.pushdown;

import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ends a translation that would not be sure to give Spark's answer. */
final class LeftToSpark extends RuntimeException {
  private static final long serialVersionUID = 1;

  LeftToSpark() {
    super(null, null, false, false);
  }

  static void unless(boolean exact) {
    if (!exact) {
      throw new LeftToSpark();
    }
  }

  static <T> T ifNull(@Nullable T value) {
    if (value == null) {
      throw new LeftToSpark();
    }
    return value;
  }

  static <T> Optional<T> attempt(Supplier<T> translation) {
    try {
      return Optional.of(translation.get());
    } catch (LeftToSpark declined) {
      return Optional.empty();
    }
  }
}
