package io.hdstore.domain.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.hdstore.domain.value.Value;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class SketchesTest {
  private static final int ROUNDS = Integer.getInteger("rounds", 150);
  private static final BigDecimal ONE_PERCENT = new BigDecimal("0.01");
  private static final long[] ODD_WHOLES = {
    0, 1, -1, Long.MIN_VALUE, Long.MAX_VALUE, (1L << 62) - 1
  };
  static final double[] ODD_REALS = {
    0.0,
    -0.0,
    Double.NaN,
    Double.POSITIVE_INFINITY,
    Double.NEGATIVE_INFINITY,
    Double.MAX_VALUE,
    -Double.MAX_VALUE,
    Double.MIN_VALUE,
    -65 * Double.MIN_VALUE,
    Double.MIN_NORMAL
  };

  private final Random random = new Random(Long.getLong("seed", 1));

  @Test
  void everyQuantileIsWithinOnePercentAndIsWhatTheExactOneIsMovedTo() {
    for (int round = 0; round < ROUNDS; round++) {
      boolean real = round % 2 == 0;
      long[] values = real ? reals() : wholes();
      Distribution sketch = merged(values, () -> new Distribution(real));
      List<Value> sorted = valuesOf(values, real).sorted().toList();
      for (int percent = 0; percent <= 100; percent++) {
        Fraction fraction = new Fraction(BigDecimal.valueOf(percent, 2));
        Value exact = sorted.get(Math.max(1, Math.ceilDiv(percent * values.length, 100)) - 1);
        Value found = sketch.quantile(fraction);
        assertThat(found)
            .isBetween(sorted.getFirst(), sorted.getLast())
            .isEqualByComparingTo(fraction.estimate(exact, sorted.getFirst(), sorted.getLast()));
        if (exact instanceof Value.Real(double number) && !Double.isFinite(number)) {
          assertThat(found).isEqualTo(exact);
        } else {
          assertThat(decimal(found))
              .isCloseTo(decimal(exact), within(decimal(exact).abs().multiply(ONE_PERCENT)));
        }
      }
    }
  }

  @Test
  void mergedMomentsEqualThoseOfOnePass() {
    for (int round = 0; round < ROUNDS; round++) {
      long[] values = wholes();
      BigInteger sum = BigInteger.ZERO;
      BigInteger squares = BigInteger.ZERO;
      for (long value : values) {
        sum = sum.add(BigInteger.valueOf(value));
        squares = squares.add(BigInteger.valueOf(value).pow(2));
      }
      long count = values.length;
      double spread =
          squares.multiply(BigInteger.valueOf(count)).subtract(sum.pow(2)).doubleValue();
      double variance = spread / (double) count / (double) (count - 1);
      double mean = sum.doubleValue() / (double) count;
      for (Distribution sketch :
          List.of(
              filled(values, new Distribution(false)),
              merged(values, () -> new Distribution(false)))) {
        Moments moments = sketch.moments();
        assertThat(List.of(Value.of(moments.count()), moments.sum(), moments.min(), moments.max()))
            .containsExactly(
                Value.of(count),
                Value.Whole.of(sum),
                Value.of(LongStream.of(values).min().orElseThrow()),
                Value.of(LongStream.of(values).max().orElseThrow()));
        assertThat(moments.mean())
            .isCloseTo(mean, within(1e-12 * (Math.abs(mean) + Math.sqrt(variance))));
        assertThat(moments.variance()).isCloseTo(variance, within(1e-9 * variance));
      }
    }
  }

  @Test
  void aLargeOffsetLeavesTheVarianceIntact() {
    long[] values = LongStream.range(0, 3000).map(i -> 1_700_000_000_000L + i % 3).toArray();

    assertThat(merged(values, () -> new Distribution(false)).moments().variance())
        .isCloseTo(2000.0 / 2999, within(1e-3));
  }

  @Test
  void theLog2HistogramCountsEachPowerOfTwoExactly() {
    for (int round = 0; round < ROUNDS; round++) {
      boolean real = round % 2 == 0;
      long[] values = real ? reals() : wholes();
      Map<Value, Long> expected =
          valuesOf(values, real)
              .collect(
                  Collectors.groupingBy(
                      SketchesTest::powerOfTwo, TreeMap::new, Collectors.counting()));

      assertThat(merged(values, () -> new Distribution(real)).log2Histogram())
          .map(bin -> Map.entry(bin.from(), bin.count()))
          .containsExactlyElementsOf(expected.entrySet());
    }
  }

  @Test
  void countsOfSeveralBytesSurviveMerging() {
    Distribution sketch = filled(new long[] {5, 5, 5, 9}, new Distribution(false));
    for (int doubling = 0; doubling < 40; doubling++) {
      sketch.merge(sketch.toBytes(), 0);
    }

    assertThat(sketch.log2Histogram())
        .map(Distribution.Bin::count)
        .containsExactly(3L << 40, 1L << 40);
  }

  @Test
  void manyMergesOfFullBucketsLoseNoCount() {
    long[] values = LongStream.range(0, 255 * 64).map(i -> 64 + i % 64).toArray();
    byte[] part = filled(values, new Distribution(false)).toBytes();
    Distribution sketch = new Distribution(false);
    for (int merge = 0; merge < 1000; merge++) {
      sketch.merge(part, 0);
    }

    assertThat(sketch.log2Histogram())
        .containsExactly(new Distribution.Bin(Value.of(64), 1000L * values.length));
    assertThat(sketch.quantile(new Fraction(new BigDecimal("0.3")))).isEqualTo(Value.of(64 + 19));
  }

  @Test
  void aMergedTimelineIsThatOfOnePassAndCountsEachBinExactly() {
    for (int round = 0; round < ROUNDS; round++) {
      TimeScale scale = List.of(TimeScale.values()).get(round % 3);
      long[] times = wholes();
      Timeline timeline = merged(times, () -> new Timeline(scale));
      long[] expected = new long[timeline.counts().length];
      for (long time : times) {
        BigInteger offset = BigInteger.valueOf(time).subtract(timeline.start().toBigInteger());
        assertThat(offset).isNotNegative();
        expected[offset.divide(BigInteger.valueOf(timeline.width())).intValueExact()]++;
      }

      assertThat(timeline.toBytes()).isEqualTo(filled(times, new Timeline(scale)).toBytes());
      assertThat(timeline.counts()).isEqualTo(expected);
      assertThat(expected.length).isBetween(timeline.width() == 1 ? 1 : 8, Timeline.MAX_BINS);
    }
  }

  /** Sketches random pieces, and merges random pairs of them until one is left. */
  private <S extends Sketch> S merged(long[] values, Supplier<S> empty) {
    if (random.nextInt(4) == 0 || values.length < 2) {
      S sketch = empty.get();
      int half = values.length / 2;
      sketch.addAll(values, 0, half);
      sketch.addAll(values, half, values.length);
      return sketch;
    }
    int cut = random.nextInt(values.length);
    S sketch = merged(Arrays.copyOfRange(values, 0, cut), empty);
    sketch.merge(merged(Arrays.copyOfRange(values, cut, values.length), empty).toBytes(), 0);
    return sketch;
  }

  private static <S extends Sketch> S filled(long[] values, S sketch) {
    LongStream.of(values).forEach(sketch::add);
    return sketch;
  }

  private long[] wholes() {
    int leastShift = random.nextInt(62);
    boolean odd = random.nextInt(4) == 0;
    return LongStream.generate(
            () ->
                odd && random.nextInt(10) == 0
                    ? ODD_WHOLES[random.nextInt(ODD_WHOLES.length)]
                    : random.nextLong() >> random.nextInt(leastShift, 64))
        .limit(random.nextInt(2, 400))
        .toArray();
  }

  /** Whole numbers read as doubles are subnormal, huge or NaN. */
  private long[] reals() {
    return LongStream.of(wholes())
        .map(
            bits ->
                switch (random.nextInt(6)) {
                  case 0 -> Double.doubleToLongBits(ODD_REALS[random.nextInt(ODD_REALS.length)]);
                  case 1 -> bits;
                  default -> Double.doubleToLongBits((double) bits / 1000);
                })
        .toArray();
  }

  private static Stream<Value> valuesOf(long[] values, boolean real) {
    return LongStream.of(values)
        .mapToObj(value -> real ? Value.of(Double.longBitsToDouble(value) + 0.0) : Value.of(value));
  }

  private static Value powerOfTwo(Value value) {
    if (value instanceof Value.Whole whole) {
      return Value.of(Long.signum(whole.low()) * Long.highestOneBit(Math.abs(whole.low())));
    }
    double number = ((Value.Real) value).value();
    if (number == 0 || !Double.isFinite(number)) {
      return value;
    }
    double power = Double.MIN_VALUE;
    while (2 * power <= Math.abs(number)) {
      power *= 2;
    }
    return Value.of(Math.copySign(power, number));
  }

  private static BigDecimal decimal(Value value) {
    return value instanceof Value.Real(double number)
        ? new BigDecimal(number, MathContext.DECIMAL64)
        : new BigDecimal(value.toString());
  }
}
