package io.hdstore.bootstrap.settings;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.ssl.pem.PemContent;

/** The certificate and key with which every door encrypts. */
public record Tls(KeyManagerFactory keys, SSLContext context, Instant expiry) {
  private static final Duration WARNING_TIME = Duration.ofDays(14);
  private static final String CERTIFICATE = "HD_TLS_CERT_FILE";
  private static final String KEY = "HD_TLS_KEY_FILE";
  private static final String AUTHORITY = "HD_TLS_CA_FILE";

  static Optional<Tls> read(Variables variables) {
    if (variables.text(CERTIFICATE).isEmpty() && variables.text(KEY).isEmpty()) {
      return Optional.empty();
    }
    List<X509Certificate> chain = certificates(variables, CERTIFICATE);
    PrivateKey key =
        pem(
            variables,
            KEY,
            "a PEM file with a private key that is not encrypted",
            PemContent::getPrivateKey);
    try {
      if (!belongTogether(key, chain.getFirst())) {
        throw variables.bad(KEY, "the key of the first certificate in " + CERTIFICATE);
      }
      KeyStore store = emptyStore();
      store.setKeyEntry("server", key, new char[0], chain.toArray(X509Certificate[]::new));
      KeyManagerFactory keys =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      keys.init(store, new char[0]);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(keys.getKeyManagers(), null, null);
      return Optional.of(new Tls(keys, context, chain.getFirst().getNotAfter().toInstant()));
    } catch (GeneralSecurityException | IOException unusable) {
      throw variables.bad(
          CERTIFICATE, "a certificate and then its issuers, with an RSA, EC or EdDSA key");
    }
  }

  /** Only the clients would hear of an expired certificate otherwise. */
  public Optional<String> notice(Instant now) {
    return now.plus(WARNING_TIME).isBefore(expiry)
        ? Optional.empty()
        : Optional.of(
            "The certificate in %s %s at %s. Replace it and restart, or clients will refuse it"
                .formatted(CERTIFICATE, now.isAfter(expiry) ? "expired" : "expires", expiry));
  }

  /** What a command trusts in place of the JDK's authorities, if the settings name any. */
  static Optional<SSLContext> trust(Variables variables) {
    if (variables.text(AUTHORITY).isEmpty()) {
      return Optional.empty();
    }
    try {
      KeyStore store = emptyStore();
      for (X509Certificate certificate : certificates(variables, AUTHORITY)) {
        store.setCertificateEntry("authority" + store.size(), certificate);
      }
      var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
      trust.init(store);
      SSLContext context = SSLContext.getInstance("TLS");
      context.init(null, trust.getTrustManagers(), null);
      return Optional.of(context);
    } catch (GeneralSecurityException | IOException unusable) {
      throw variables.bad(AUTHORITY, "a PEM file with certificates");
    }
  }

  private static List<X509Certificate> certificates(Variables variables, String name) {
    return pem(variables, name, "a PEM file with certificates", PemContent::getCertificates);
  }

  /** A parser's own message could quote the key, and a variable could hold one by mistake. */
  private static <T> T pem(
      Variables variables,
      String name,
      String expected,
      Function<PemContent, @Nullable T> reading) {
    try {
      return Objects.requireNonNull(
          reading.apply(PemContent.load(Path.of(variables.text(name).orElseThrow()))));
    } catch (IOException | RuntimeException unreadable) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "Cannot use " + name + ": it must name " + expected);
    }
  }

  /** Otherwise the service would start, and every client would fail with no word of why. */
  private static boolean belongTogether(PrivateKey key, X509Certificate certificate)
      throws GeneralSecurityException {
    if (!key.getAlgorithm().equals(certificate.getPublicKey().getAlgorithm())) {
      return false;
    }
    Signature signature =
        Signature.getInstance(
            switch (key.getAlgorithm()) {
              case "RSA" -> "SHA256withRSA";
              case "EC" -> "SHA256withECDSA";
              default -> key.getAlgorithm();
            });
    signature.initSign(key);
    byte[] signed = signature.sign();
    signature.initVerify(certificate.getPublicKey());
    try {
      return signature.verify(signed);
    } catch (SignatureException otherSize) {
      return false;
    }
  }

  private static KeyStore emptyStore() throws GeneralSecurityException, IOException {
    KeyStore store = KeyStore.getInstance("PKCS12");
    store.load(null, null);
    return store;
  }
}
