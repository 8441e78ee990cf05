package io.hdstore.interchange.tls;

import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.SecureRandom;
import java.security.cert.X509Certificate;
import java.security.spec.ECGenParameterSpec;
import java.time.Duration;
import java.time.Instant;
import java.util.Date;
import java.util.List;
import java.util.Set;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.ExtendedKeyUsage;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.asn1.x509.GeneralName;
import org.bouncycastle.asn1.x509.GeneralNames;
import org.bouncycastle.asn1.x509.KeyPurposeId;
import org.bouncycastle.asn1.x509.KeyUsage;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509ExtensionUtils;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.operator.OperatorCreationException;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;
import org.bouncycastle.util.IPAddress;

/** A deployment's certificate authority, which signs members' keys itself. */
public record Authority(Credential credential) {
  public static final Duration MEMBER_LIFETIME = Duration.ofDays(30);
  private static final Duration OWN_LIFETIME = Duration.ofDays(30 * 365);
  private static final Duration CLOCK_SKEW = Duration.ofHours(1);
  private static final SecureRandom RANDOM = new SecureRandom();

  public static Authority create(Instant now) {
    KeyPair keys = newKeys();
    X500Principal name = new X500Principal("CN=hdstore authority");
    try {
      X509v3CertificateBuilder draft =
          draft(name, name, keys.getPublic(), now, OWN_LIFETIME)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(0))
              .addExtension(
                  Extension.keyUsage,
                  true,
                  new KeyUsage(KeyUsage.keyCertSign | KeyUsage.digitalSignature));
      return new Authority(
          new Credential(keys.getPrivate(), List.of(sign(draft, keys.getPrivate()))));
    } catch (IOException | GeneralSecurityException | OperatorCreationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  public static KeyPair newKeys() {
    try {
      KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
      generator.initialize(new ECGenParameterSpec("secp256r1"));
      return generator.generateKeyPair();
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException(failure);
    }
  }

  public X509Certificate certificate() {
    return credential.certificate();
  }

  /** TLS for a member on this host with a new key. Its name is also its {@link Peer#id}. */
  public ClusterTls member(String name, String cluster, Role... roles) {
    KeyPair keys = newKeys();
    Peer peer = new Peer(name, name, Set.of(roles), cluster);
    X509Certificate issued =
        issue(peer, "127.0.0.1", keys.getPublic(), Instant.now(), MEMBER_LIFETIME);
    return ClusterTls.of(new Credential(keys.getPrivate(), List.of(issued, certificate())));
  }

  /**
   * @param host for programs such as curl, which know a server by its host; may be empty
   */
  public X509Certificate issue(
      Peer peer, String host, PublicKey key, Instant now, Duration lifetime) {
    try {
      X509v3CertificateBuilder draft =
          draft(
                  certificate().getSubjectX500Principal(),
                  Certificates.subject(peer),
                  key,
                  now,
                  lifetime)
              .addExtension(Extension.basicConstraints, true, new BasicConstraints(false))
              .addExtension(Extension.keyUsage, true, new KeyUsage(KeyUsage.digitalSignature))
              .addExtension(
                  Extension.extendedKeyUsage,
                  false,
                  new ExtendedKeyUsage(
                      new KeyPurposeId[] {
                        KeyPurposeId.id_kp_serverAuth, KeyPurposeId.id_kp_clientAuth
                      }))
              .addExtension(
                  Extension.authorityKeyIdentifier,
                  false,
                  new JcaX509ExtensionUtils()
                      .createAuthorityKeyIdentifier(certificate().getPublicKey()));
      if (!host.isEmpty()) {
        int kind = IPAddress.isValid(host) ? GeneralName.iPAddress : GeneralName.dNSName;
        draft.addExtension(
            Extension.subjectAlternativeName, false, new GeneralNames(new GeneralName(kind, host)));
      }
      return sign(draft, credential.key());
    } catch (IOException | GeneralSecurityException | OperatorCreationException failure) {
      throw new IllegalStateException(failure);
    }
  }

  private static X509v3CertificateBuilder draft(
      X500Principal issuer, X500Principal subject, PublicKey key, Instant now, Duration lifetime)
      throws IOException, GeneralSecurityException {
    return new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(127, RANDOM).setBit(127),
            Date.from(now.minus(CLOCK_SKEW)),
            Date.from(now.plus(lifetime)),
            subject,
            key)
        .addExtension(
            Extension.subjectKeyIdentifier,
            false,
            new JcaX509ExtensionUtils().createSubjectKeyIdentifier(key));
  }

  private static X509Certificate sign(X509v3CertificateBuilder draft, PrivateKey key)
      throws GeneralSecurityException, OperatorCreationException {
    return new JcaX509CertificateConverter()
        .getCertificate(draft.build(new JcaContentSignerBuilder("SHA256withECDSA").build(key)));
  }
}
