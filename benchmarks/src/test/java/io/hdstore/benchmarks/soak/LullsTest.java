package io.hdstore.benchmarks.soak;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.Instant;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LullsTest {
  private final Lulls lulls = new Lulls(Instant.EPOCH, Duration.ofMinutes(20));

  @Test
  void eachJudgedQuarterHasOne() {
    assertThat(IntStream.rangeClosed(0, 20).filter(minute -> untilNext(60 * minute).isZero()))
        .containsExactly(5, 6, 12, 13, 19, 20);
  }

  @Test
  void aStallBetweenTwoCanOutlastTheTimeOut() {
    assertThat(untilNext(390)).isEqualTo(Duration.ofSeconds(330));
  }

  private Duration untilNext(int second) {
    return lulls.untilNext(Instant.ofEpochSecond(second));
  }
}
