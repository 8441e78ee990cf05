package io.hdstore.adapters.fhdwp.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class ReturnRouteTest {
  @Test
  void itIsLoopbackUnlessSomethingSaysOtherwise() {
    assertThat(discover(Map.of(), null)).isEqualTo(ReturnRoute.loopback(6989));
    assertThat(discover(Map.of(ReturnRoute.HOST, " "), "localhost"))
        .isEqualTo(ReturnRoute.loopback(6989));
  }

  @Test
  void aSubnetPicksItsLocalAddressOrLeavesTheChoiceToTheProxy() {
    assertThat(discover(Map.of(ReturnRoute.SUBNET, "127.0.0.0/8", ReturnRoute.PORT, "0"), null))
        .isEqualTo(ReturnRoute.loopback(0));
    assertThat(discover(Map.of(ReturnRoute.SUBNET, "2001:db8::/32"), "127.0.0.1"))
        .isEqualTo(ReturnRoute.loopback(6989));
  }

  @Test
  void aNamedHostIsAdvertisedAndBoundIfItIsLocal() {
    ReturnRoute local = discover(Map.of(ReturnRoute.HOST, "127.0.0.9"), null);
    assertThat(local.bind().getAddress()).isEqualTo(InetAddress.ofLiteral("127.0.0.9"));
    ReturnRoute forwarded = discover(Map.of(ReturnRoute.HOST, "203.0.113.5"), null);
    assertThat(forwarded.host()).isEqualTo("203.0.113.5");
    assertThat(forwarded.bind().getAddress().isLoopbackAddress()).isTrue();
  }

  @Test
  void aBadSettingIsNamed() {
    for (var setting :
        List.of(
            Map.entry(ReturnRoute.PORT, "70000"),
            Map.entry(ReturnRoute.PORT, "http"),
            Map.entry(ReturnRoute.SUBNET, "10.0.0.0"),
            Map.entry(ReturnRoute.SUBNET, "10.0.0.0/33"),
            Map.entry(ReturnRoute.HOST, "0.0.0.0"))) {
      assertThatThrownBy(() -> discover(Map.ofEntries(setting), null))
          .hasMessageContainingAll(setting.getKey(), setting.getValue());
    }
  }

  private static ReturnRoute discover(Map<String, String> settings, String proxy) {
    return ReturnRoute.discover(settings::get, ReturnRoute.SQL_PORT, proxy);
  }
}
