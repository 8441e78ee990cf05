package io.hdstore.sdk.connection;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProxyConnectorTest {
  @Test
  void aMissingAuthorityIsNamed(@TempDir Path folder) {
    Path file = folder.resolve("authority.pem");

    assertThatThrownBy(() -> Connection.toProxy("https://127.0.0.1").authority(file))
        .hasMessageEndingWith(file + ": there is no such file");
  }
}
