package io.hdstore.interchange.tls;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PemTest {
  @ParameterizedTest
  @ValueSource(strings = {"EC", "RSA"})
  void aPrivateKeyGivesItsPublicKeyHoweverTheFileWasSaved(String algorithm)
      throws GeneralSecurityException {
    KeyPair keys = KeyPairGenerator.getInstance(algorithm).generateKeyPair();
    String pem = Pem.of(keys.getPrivate());

    for (String saved :
        List.of(pem, "\uFEFF" + pem.replace("\n", "\r\n"), "Bag Attributes\n" + pem.strip())) {
      assertThat(Pem.keys(saved, "key.pem").getPublic()).isEqualTo(keys.getPublic());
    }
    assertThatThrownBy(() -> Pem.keys(pem.substring(0, 80), "key.pem"))
        .hasMessageStartingWith("key.pem holds no");
  }
}
