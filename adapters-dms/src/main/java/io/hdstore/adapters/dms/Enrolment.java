package io.hdstore.adapters.dms;

import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Credential;
import io.hdstore.interchange.tls.Pem;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.time.InstantSource;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Gets, keeps and renews a member's certificate. */
final class Enrolment {
  private final Joining joining;
  private final Route route;
  private final InstantSource clock;
  private final @Nullable PrivateFile file;
  private final KeyPair keys;
  private final ClusterTls tls;
  private volatile Papers papers;

  /**
   * @param folder tells this folder from any other that is given the same name and key
   * @param host the one that the certificate names
   */
  record Papers(String name, String folder, String key, String host, Call.@Nullable Issued issued) {
    Papers with(String newHost, Call.Issued newlyIssued) {
      return new Papers(name, folder, key, newHost, newlyIssued);
    }
  }

  Enrolment(Joining joining, Route route, InstantSource clock) {
    this.joining = joining;
    this.route = route;
    this.clock = clock;
    file = joining.folder == null ? null : fileIn(joining.folder);
    Papers kept = file == null ? null : Json.read(file, Papers.class).orElse(null);
    papers = kept != null && (kept.issued() != null || isMeant(kept)) ? kept : fresh();
    keys = Pem.keys(papers.key(), file == null ? "The member's key" : file.path().toString());
    Call.Issued issued = papers.issued();
    // The key is kept first, so that a member whose reply was lost can ask again.
    keep(papers);
    tls = ClusterTls.of(issued == null ? register(null) : credential(issued));
    requireAsAsked(self());
  }

  private static PrivateFile fileIn(Path folder) {
    return new PrivateFile(folder.resolve("hdstore.member"));
  }

  /** Whether half of the certificate's life has passed. */
  static boolean isDue(X509Certificate certificate, Instant now) {
    return now.plus(Authority.MEMBER_LIFETIME.dividedBy(2))
        .isAfter(certificate.getNotAfter().toInstant());
  }

  ClusterTls tls() {
    return tls;
  }

  Peer self() {
    return Certificates.peer(tls.credential().orElseThrow().certificate());
  }

  String folderId() {
    return papers.folder();
  }

  synchronized void renewIfDue() {
    if (isDue(tls.credential().orElseThrow().certificate(), clock.instant())
        || !papers.host().equals(joining.host)) {
      tls.renew(register(tls.authority()));
    }
  }

  private boolean isMeant(Papers kept) {
    return (joining.name.isEmpty() || joining.name.equals(kept.name()))
        && (joining.keys == null || Pem.of(joining.keys.getPrivate()).equals(kept.key()));
  }

  private Papers fresh() {
    String folder = UUID.randomUUID().toString();
    String key =
        Pem.of(Objects.requireNonNullElseGet(joining.keys, Authority::newKeys).getPrivate());
    if (joining.certificate != null && joining.authority != null) {
      var issued = new Call.Issued(Pem.of(joining.certificate), Pem.of(joining.authority));
      return new Papers(
          Certificates.peer(joining.certificate).name(), folder, key, joining.host, issued);
    }
    String role = joining.roles.stream().sorted().findFirst().map(Role::label).orElse("member");
    return new Papers(
        joining.name.isEmpty() ? role + "-" + folder.substring(0, 8) : joining.name,
        folder,
        key,
        joining.host,
        null);
  }

  private Credential register(@Nullable X509Certificate known) {
    String request = SigningRequests.of(keys);
    Call.Issued issued =
        route.register(
            token ->
                new Call.Registration(
                    papers.name(),
                    request,
                    token,
                    papers.folder(),
                    joining.roles,
                    joining.cluster,
                    joining.host),
            known);
    Credential credential = credential(issued);
    keep(papers.with(joining.host, issued));
    return credential;
  }

  private Credential credential(Call.Issued issued) {
    X509Certificate own = Pem.certificate(issued.certificate(), "The member's certificate");
    if (!Arrays.equals(own.getPublicKey().getEncoded(), keys.getPublic().getEncoded())) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "The member's certificate is for another key");
    }
    return new Credential(
        keys.getPrivate(),
        List.of(own, Pem.certificate(issued.authority(), "The authority's certificate")));
  }

  private void keep(Papers next) {
    if (file != null && !Json.write(next).equals(file.read())) {
      file.replace(Json.write(next));
    }
    papers = next;
  }

  private void requireAsAsked(Peer self) {
    if ((!joining.name.isEmpty() && !joining.name.equals(self.name()))
        || !self.roles().containsAll(joining.roles)
        || (!joining.cluster.isEmpty()
            && !self.cluster().isEmpty()
            && !joining.cluster.equals(self.cluster()))) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "This member joined as %s, with the roles %s%s. Another name, role or cluster needs a new folder and token"
              .formatted(
                  self.name(),
                  Role.labels(self.roles()),
                  self.cluster().isEmpty() ? "" : " in the cluster " + self.cluster()));
    }
  }
}
