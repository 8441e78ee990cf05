package io.hdstore.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class TrendsTest {
  @Test
  void findsALeakOfOneUnitInEachSample() {
    for (Gauge gauge :
        List.of(Gauge.HEAP, Gauge.DIRECT, Gauge.THREADS, Gauge.FILES, Gauge.FOLDER)) {
      assertThat(growing(gauge, sample -> 100 + sample)).containsExactly(gauge);
    }
  }

  @Test
  void theHeapsSizeHidesNoGrowthOfResidentMemory() {
    assertThat(growing(Gauge.RESIDENT, sample -> 1300 + 2 * sample))
        .containsExactly(Gauge.RESIDENT);
  }

  @Test
  void fillingAndPeaksAreNoTrend() {
    assertThat(
            growing(Gauge.HEAP, sample -> sample % 7 == 0 ? 10 * sample : 5 * Math.min(sample, 20)))
        .isEmpty();
  }

  private static List<Gauge> growing(Gauge gauge, IntToDoubleFunction value) {
    return new Trends(
            IntStream.range(0, 80)
                .mapToObj(sample -> Map.of(gauge, value.applyAsDouble(sample)))
                .toList())
        .growing();
  }
}
