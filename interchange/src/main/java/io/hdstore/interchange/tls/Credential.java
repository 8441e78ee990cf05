package io.hdstore.interchange.tls;

import java.security.PrivateKey;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import javax.net.ssl.X509ExtendedKeyManager;

/**
 * A private key and its certificate.
 *
 * @param chain the key's certificate, then its authority's if it has one
 */
public record Credential(PrivateKey key, List<X509Certificate> chain) {
  public Credential {
    chain = List.copyOf(chain);
  }

  /** A new key with a self-signed certificate, which peers know by its fingerprint alone. */
  public static Credential throwaway() {
    return Authority.create(Instant.now()).credential();
  }

  public X509Certificate certificate() {
    return chain.getFirst();
  }

  public String fingerprint() {
    return Certificates.fingerprint(certificate());
  }

  public X509ExtendedKeyManager keyManager() {
    return new LiveKeyManager(() -> this);
  }

  @Override
  public String toString() {
    return certificate().getSubjectX500Principal().getName();
  }
}
