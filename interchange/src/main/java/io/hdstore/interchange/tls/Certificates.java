package io.hdstore.interchange.tls;

import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.cert.X509Certificate;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import javax.naming.InvalidNameException;
import javax.naming.ldap.LdapName;
import javax.naming.ldap.Rdn;
import javax.security.auth.x500.X500Principal;

/**
 * What a certificate says. A member's subject has its name, ID, cluster and roles as CN, UID, O and
 * OU.
 */
public final class Certificates {
  private Certificates() {}

  /** The SHA-256 of the certificate, in hexadecimal. */
  public static String fingerprint(X509Certificate certificate) {
    try {
      return HexFormat.of()
          .formatHex(MessageDigest.getInstance("SHA-256").digest(certificate.getEncoded()));
    } catch (GeneralSecurityException failure) {
      throw new IllegalStateException(failure);
    }
  }

  /** The member that the certificate names. It does not check who signed that. */
  public static Peer peer(X509Certificate certificate) {
    Map<String, String> parts = new HashMap<>();
    try {
      for (Rdn part : new LdapName(certificate.getSubjectX500Principal().getName()).getRdns()) {
        parts.put(part.getType(), part.getValue().toString());
      }
    } catch (InvalidNameException failure) {
      throw new IllegalStateException(failure);
    }
    String name = parts.get("CN");
    String id = parts.get("UID");
    String roles = parts.get("OU");
    if (name == null || id == null || roles == null) {
      throw new HdException(ErrorCode.UNAUTHENTICATED, "The certificate names no member");
    }
    return new Peer(name, id, Role.listed(roles), parts.getOrDefault("O", ""));
  }

  static X500Principal subject(Peer peer) {
    return new X500Principal(
        "CN=%s,UID=%s,OU=%s%s"
            .formatted(
                Rdn.escapeValue(peer.name()),
                Rdn.escapeValue(peer.id()),
                Rdn.escapeValue(Role.labels(peer.roles())),
                peer.cluster().isEmpty() ? "" : ",O=" + Rdn.escapeValue(peer.cluster())));
  }
}
