package io.hdstore.application.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

class ThrottleTest {
  private final AtomicLong nanos = new AtomicLong();
  private final Throttle throttle = new Throttle(nanos::get);

  @Test
  void afterTwentyFailuresANetworkGetsOneAttemptInSixSeconds() {
    for (int host = 1; host <= 20; host++) {
      assertRefused("2001:db8::" + host, "wrong");
    }

    assertRefused("2001:db8::99", "Try again in 6 s");
    assertThat(throttle.attempt(InetAddress.ofLiteral("2001:db8:1::1"), "ann", () -> "in"))
        .isEqualTo("in");
    nanos.addAndGet(Duration.ofSeconds(6).toNanos());
    assertRefused("2001:db8::1", "wrong");
    assertRefused("2001:db8::1", "Try again in 6 s");
  }

  private void assertRefused(String address, String message) {
    Supplier<String> wrong =
        () -> {
          throw Gate.refusal();
        };
    assertThatThrownBy(() -> throttle.attempt(InetAddress.ofLiteral(address), "ann", wrong))
        .hasMessageContaining(message);
  }
}
