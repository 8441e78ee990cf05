package io.hdstore.bootstrap.comparison;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  long between(long first, long last) {
    return random.nextLong(first, last + 1);
  }

  /** The lowest {@code count} bits, from 1 to 64, at random. */
  long bits(int count) {
    return random.nextLong() >>> (64 - count);
  }

  boolean percent(int chance) {
    return below(100) < chance;
  }

  <T> T of(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String of(String... choices) {
    return of(List.of(choices));
  }

  int of(int... choices) {
    return choices[below(choices.length)];
  }

  <T> List<T> some(int least, int most, Supplier<T> choice) {
    return Stream.generate(choice).limit(between(least, most)).toList();
  }
}
