package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.bootstrap.service.Service;
import io.hdstore.bootstrap.settings.Binding;
import io.hdstore.bootstrap.settings.Door;
import io.hdstore.bootstrap.settings.Settings;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class SettingsTest {
  @TempDir Path folder;

  @Test
  void everyListenerIsOnLoopbackByDefault() {
    assertThat(Settings.defaults().bindings())
        .extracting(binding -> binding.address().toString())
        .containsExactly(
            "/127.0.0.1:5432", "/127.0.0.1:31337", "/127.0.0.1:8081", "/127.0.0.1:8080");
  }

  @ParameterizedTest
  @ValueSource(strings = {":6000", "6000", "localhost:6000", "[::1]:6000"})
  void anAddressWithNoOtherHostStaysOnLoopback(String text) {
    InetSocketAddress address =
        Settings.of(Map.of("HD_SQL_PGWIRE_ADDRESS", text)).bindings().getFirst().address();

    assertThat(address.getAddress().isLoopbackAddress()).isTrue();
    assertThat(address.getPort()).isEqualTo(6000);
  }

  @ParameterizedTest
  @EnumSource(Door.class)
  void anAddressOffLoopbackNeedsAPassword(Door door) throws IOException {
    Map<String, String> variables = Fixtures.freePorts(door.variable("ADDRESS"), "0.0.0.0:0");
    assertThat(Outcome.with(variables, "", "serve", "--data", folder).err())
        .contains(door.variable("PASSWORD_FILE"), "hdstore user add");

    Path file = Files.writeString(folder.resolve("password"), "\n");
    variables.put(door.variable("PASSWORD_FILE"), file.toString());
    assertThatThrownBy(Settings.of(variables)::bindings).hasMessageContaining("holds a password");

    Files.writeString(file, "secret\n");
    assertThat(Settings.of(variables).bindings()).extracting(Binding::password).contains("secret");
  }

  @ParameterizedTest
  @CsvSource({
    "HD_SQL_HTTP_ADDRESS, :70000",
    "HD_SQL_HTTP_ADDRESS, localhost",
    "HD_SQL_HTTP_ENABLED, maybe",
    "HD_SQL_HTTP_PASSWORD_FILE, no-such-file",
    "HD_SQL_QUERY_TIMEOUT_MS, 5s",
    "HD_SQL_QUERY_MEMORY_MB, -1",
    "HD_SQL_QUERY_QOS, 256",
    "HD_SQL_MAX_ROWS, all",
    "HD_SQL_DEFAULT_LOOKBACK_SEC, 1h",
    "HD_TIME_INDEX_INTERVAL, 0",
    "HD_GATEWAY_NETWORKS, gateway.example",
    "HD_GATEWAY_USER_HEADER, a b",
    "HD_INDEX_CACHE_MB, 99999999999999999999"
  })
  void aBadValueIsNamed(String name, String value) {
    Outcome outcome = Outcome.with(Fixtures.freePorts(name, value), "", "serve", "--data", folder);

    assertThat(outcome.status()).isEqualTo(1);
    assertThat(outcome.err()).startsWith("Error: Cannot use " + name + "=\"" + value + "\"");
  }

  @ParameterizedTest
  @EnumSource(Door.class)
  void aPortInUseIsNamedWithItsSetting(Door door) throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      String address = ":" + taken.getLocalPort();

      Outcome outcome =
          Outcome.with(
              Fixtures.freePorts(door.variable("ADDRESS"), address), "", "serve", "--data", folder);

      assertThat(outcome.status()).isEqualTo(1);
      assertThat(outcome.err()).contains(address, door.variable("ADDRESS")).hasLineCount(1);
    }
  }

  @Test
  void aMisspeltSettingIsNamed() {
    var variables = Map.of("HD_TLS_CERT", "cert.pem", "HD_SQL_HTTP_ENABLED", "maybe");

    assertThat(Outcome.with(variables, "", "serve", "--data", folder).err())
        .contains("HD_TLS_CERT is not a setting")
        .doesNotContain("HD_SQL_HTTP_ENABLED is not");
  }

  @Test
  void aDefaultPortInUseMayGiveWayToAFreeOne() throws IOException {
    try (var taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        var service = new Service(folder, Settings.defaults())) {
      var address = (InetSocketAddress) taken.getLocalSocketAddress();

      service.listen(
          List.of(new Binding(Door.PGWIRE, address, /* chosen= */ false, null)),
          Service.TakenPort.MOVE_IF_DEFAULT);

      int port = service.endpoints().getFirst().port();
      assertThat(service.notices())
          .containsExactly("Port " + address.getPort() + " is in use, so PostgreSQL is on " + port);
    }
  }
}
