package io.hdstore.interchange.tls;

import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.net.ssl.SSLPeerUnverifiedException;
import javax.net.ssl.SSLSession;
import javax.net.ssl.X509ExtendedKeyManager;
import org.jspecify.annotations.Nullable;

/**
 * One process's side of TLS in a deployment. Its key and trust managers are live: a renewal or a
 * revocation holds from the next handshake.
 *
 * <p>An open connection or a resumed session has no such handshake, so each call must also pass
 * {@link #check}, and long streams should end {@link #onRevocation}.
 */
public final class ClusterTls {
  /** The only protocol that listeners and clients may enable. */
  public static final String PROTOCOL = "TLSv1.3";

  private final X509Certificate authority;
  private final List<Runnable> watchers = new CopyOnWriteArrayList<>();
  private volatile @Nullable Credential own;
  private volatile Set<String> revoked = Set.of();

  private ClusterTls(X509Certificate authority, @Nullable Credential own) {
    this.authority = authority;
    this.own = own;
  }

  /** For a member, whose chain ends with the authority's certificate. */
  public static ClusterTls of(Credential own) {
    return new ClusterTls(own.chain().getLast(), own);
  }

  /** For a caller that has no certificate. */
  public static ClusterTls trusting(X509Certificate authority) {
    return new ClusterTls(authority, null);
  }

  public X509Certificate authority() {
    return authority;
  }

  public Optional<Credential> credential() {
    return Optional.ofNullable(own);
  }

  /** Presents this member's certificate, as server or client; nothing, if it has none. */
  public X509ExtendedKeyManager keyManager() {
    return new LiveKeyManager(() -> own);
  }

  /** Accepts any member that is not revoked. */
  public Trust trustManager() {
    return new Trust(this::verify);
  }

  /** Accepts any member with the role, for a peer that is known only by its address. */
  public Trust trustManager(Role role) {
    return new Trust(chain -> verify(chain).require(role));
  }

  /** Accepts only the member that a client means to reach. */
  public Trust trustManager(String member) {
    return new Trust(
        chain -> {
          String found = verify(chain).name();
          if (!found.equals(member)) {
            throw unauthenticated("Expected to reach %s, but %s answered".formatted(member, found));
          }
        });
  }

  /**
   * The member at the other end of a session that one of these trust managers accepted, if it
   * showed a certificate. It fails if that is now revoked, and is cheap enough for every call.
   */
  public Optional<Peer> peer(SSLSession session) {
    if (session.getValue(Peer.class.getName()) instanceof Peer known) {
      return Optional.of(recheck(known));
    }
    try {
      Peer peer = Certificates.peer((X509Certificate) session.getPeerCertificates()[0]);
      session.putValue(Peer.class.getName(), peer);
      return Optional.of(recheck(peer));
    } catch (SSLPeerUnverifiedException _) {
      return Optional.empty();
    }
  }

  /**
   * The session's peer, which must have a certificate that is not revoked, and one of the roles.
   */
  public Peer check(SSLSession session, Role... anyOf) {
    return peer(session)
        .orElseThrow(() -> unauthenticated("This takes a certificate from the deployment's DMS"))
        .require(anyOf);
  }

  /** Fails if the peer has been revoked. */
  public Peer recheck(Peer peer) {
    if (isRevoked(peer)) {
      throw unauthenticated("The certificate of %s is revoked".formatted(peer.name()));
    }
    return peer;
  }

  public boolean isRevoked(Peer peer) {
    return revoked.contains(peer.id());
  }

  /**
   * Runs the action, which must not block, after each new revocation.
   *
   * @return what stops that
   */
  public Runnable onRevocation(Runnable action) {
    watchers.add(action);
    return () -> watchers.remove(action);
  }

  /** Takes a new certificate for the same key. */
  public void renew(Credential renewed) {
    own = renewed;
  }

  /** Takes the {@link Peer#id} of every member that is revoked. */
  public void revoke(Set<String> ids) {
    if (!ids.equals(revoked)) {
      revoked = Set.copyOf(ids);
      watchers.forEach(Runnable::run);
    }
  }

  /** The member that the chain names, if the authority signed it and it is valid now. */
  public Peer verify(List<X509Certificate> chain) {
    X509Certificate certificate = chain.getFirst();
    try {
      certificate.verify(authority.getPublicKey());
    } catch (GeneralSecurityException _) {
      throw unauthenticated("The certificate is not from this deployment's DMS");
    }
    Peer peer = Certificates.peer(certificate);
    try {
      certificate.checkValidity();
    } catch (CertificateException invalid) {
      throw unauthenticated(
          "The certificate of %s is not valid now (%s)"
              .formatted(peer.name(), invalid.getMessage()));
    }
    return recheck(peer);
  }

  private static HdException unauthenticated(String message) {
    return new HdException(ErrorCode.UNAUTHENTICATED, message);
  }
}
