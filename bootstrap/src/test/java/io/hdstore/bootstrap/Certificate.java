package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;

/** A new self-signed certificate for 127.0.0.1 and its key, as PEM files. */
record Certificate(Path file, Path key) {
  static Certificate in(Path folder, String algorithm) throws Exception {
    Path home = Files.createTempDirectory(folder, "tls");
    Path store = home.resolve("store.p12");
    List<String> keytool =
        List.of(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
    Object[] words =
        ("-genkeypair -alias a -keystore store.p12 -storepass secret -dname CN=localhost -ext"
                + " SAN=ip:127.0.0.1,dns:localhost -keyalg "
                + algorithm)
            .split(" ");
    try (Program program = new Program(keytool, home, Map.of(), words)) {
      assertThat(program.finish().status()).isZero();
    }
    char[] password = "secret".toCharArray();
    KeyStore keys = KeyStore.getInstance(store.toFile(), password);
    return new Certificate(
        pem(home.resolve("cert.pem"), "CERTIFICATE", keys.getCertificate("a").getEncoded()),
        pem(home.resolve("key.pem"), "PRIVATE KEY", keys.getKey("a", password).getEncoded()));
  }

  String[] settings() {
    return new String[] {"HD_TLS_CERT_FILE", file.toString(), "HD_TLS_KEY_FILE", key.toString()};
  }

  private static Path pem(Path file, String kind, byte[] bytes) throws IOException {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(bytes);
    return Files.writeString(
        file, "-----BEGIN " + kind + "-----\n" + body + "\n-----END " + kind + "-----\n");
  }
}
