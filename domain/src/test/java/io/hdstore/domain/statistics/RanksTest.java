package io.hdstore.domain.statistics;

import static io.hdstore.domain.statistics.SketchesTest.ODD_REALS;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.domain.encoding.RealCoding;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.Arrays;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.function.LongUnaryOperator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

/** A second reading that is given only the ranges that it asks for still finds every rank. */
class RanksTest {
  private static final int SIZE = 4000;

  private final Random random = new Random(1);

  @Test
  void ofWholeNumbersUpToEitherEndOfALong() {
    for (int round = 0; round < 90; round++) {
      int sign = round % 3 - 1;
      long[] values = LongStream.generate(() -> whole(sign)).limit(SIZE).toArray();
      long origin =
          Math.clamp(
              0,
              Arrays.stream(values).min().orElseThrow(),
              Arrays.stream(values).max().orElseThrow());
      check(new Ranks(false, origin), values, Value::of, value -> value);
    }
  }

  @Test
  void ofDoublesWithInfinitiesZerosAndNaN() {
    for (int round = 0; round < 90; round++) {
      int oddOneIn = 1 + round % 9;
      long[] values =
          LongStream.generate(
                  () ->
                      Double.doubleToRawLongBits(
                          random.nextInt(oddOneIn) == 0
                              ? ODD_REALS[random.nextInt(ODD_REALS.length)]
                              : Math.rint(random.nextGaussian() * 500) / 8))
              .limit(SIZE)
              .toArray();
      check(
          new Ranks(true, 0),
          values,
          bits -> Value.of(Double.longBitsToDouble(bits)),
          bits -> RealCoding.orderedBits(Double.longBitsToDouble(bits) + 0.0));
    }
  }

  /** With a sign of 0, numbers have either. */
  private long whole(int sign) {
    long magnitude =
        random.nextInt(9) == 0
            ? Long.MAX_VALUE
            : (random.nextLong() >>> random.nextInt(2, 64)) + 999;
    return sign > 0 || (sign == 0 && random.nextBoolean()) ? magnitude : ~magnitude;
  }

  private void check(
      Ranks first, long[] values, LongFunction<Value> value, LongUnaryOperator code) {
    long[] ranks = {0, random.nextInt(SIZE), random.nextInt(SIZE), SIZE - 1};
    first.addAll(values, 0, SIZE);
    ValueSet wanted = ValueSet.of(first.rangesAgain(ranks));
    Ranks second = first.again(ranks).get();
    Arrays.stream(values).filter(each -> wanted.contains(value.apply(each))).forEach(second::add);
    long[] sorted = Arrays.stream(values).map(code).sorted().toArray();
    assertThat(first.at(ranks, second))
        .isEqualTo(Arrays.stream(ranks).map(rank -> sorted[(int) rank]).toArray());
  }
}
