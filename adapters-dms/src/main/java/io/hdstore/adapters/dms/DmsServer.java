package io.hdstore.adapters.dms;

import io.hdstore.application.access.UserStore;
import io.hdstore.application.membership.Dms;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.application.policy.Policies;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Credential;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.security.KeyPair;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A DMS that runs in this process. */
public final class DmsServer implements AutoCloseable {
  public static final int DEFAULT_PORT = 6985;
  static final Peer SELF = new Peer("dms", "dms", Set.of(Role.DMS), "");

  private final DmsFolder folder;
  private final Authority authority;
  private final InstantSource clock;
  private final KeyPair keys = Authority.newKeys();
  private final Dms dms;
  private final DmsApi api;
  private final ClusterTls tls;
  private final HttpsApi listener;
  private final Chore upkeep;

  DmsServer(
      DmsFolder folder,
      Path path,
      InetSocketAddress bind,
      UserStore users,
      Policies policies,
      InstantSource clock) {
    this.folder = folder;
    this.clock = clock;
    authority = folder.authority(clock.instant());
    dms = new Dms(folder, users, policies, authority.credential().fingerprint(), clock);
    api = new DmsApi(dms, authority, clock);
    tls = ClusterTls.of(credential(authority, keys, clock.instant()));
    listener = new HttpsApi(bind, api, dms, tls);
    DmsFolder.endpoint(path).replace(endpoint().toString());
    upkeep = new Chore("dms-upkeep", Duration.ofMillis(100), this::keepUp);
  }

  /**
   * Starts the folder's DMS, or makes one there. It hands the users and policies to its members.
   */
  public static DmsServer start(
      Path folder, InetSocketAddress bind, UserStore users, Policies policies) {
    DmsFolder held =
        DmsFolder.tryHold(folder)
            .orElseThrow(
                () ->
                    new HdException(
                        ErrorCode.FOLDER_IN_USE, "A DMS is running on " + folder + " already"));
    try {
      return new DmsServer(held, folder, bind, users, policies, InstantSource.system());
    } catch (RuntimeException failure) {
      held.close();
      throw failure;
    }
  }

  static Credential credential(Authority authority, KeyPair keys, Instant now) {
    X509Certificate issued =
        authority.issue(SELF, "", keys.getPublic(), now, Authority.MEMBER_LIFETIME);
    return new Credential(keys.getPrivate(), List.of(issued, authority.certificate()));
  }

  /** Where this machine reaches it. */
  public URI endpoint() {
    InetAddress bound = listener.address().getAddress();
    String host =
        (bound.isAnyLocalAddress() ? InetAddress.getLoopbackAddress() : bound).getHostAddress();
    return URI.create(
        "https://"
            + (host.contains(":") ? "[" + host + "]" : host)
            + ":"
            + listener.address().getPort());
  }

  public Dms dms() {
    return dms;
  }

  public X509Certificate authority() {
    return authority.certificate();
  }

  /** Joins the other roles of this process, which need no token and make plain calls. */
  public Membership join(Joining joining) {
    return new Membership(
        joining,
        new Route() {
          @Override
          public Call.Issued register(
              Function<@Nullable String, Call.Registration> request,
              @Nullable X509Certificate known) {
            String cluster = joining.cluster.isEmpty() ? LocalRegistry.NAME : joining.cluster;
            String token =
                known == null
                    ? dms.issueToken(joining.roles, cluster, Duration.ofMinutes(1), 1)
                    : null;
            return api.lineFor(null).call(Call.REGISTER, request.apply(token));
          }

          @Override
          public Call.Line open(ClusterTls member) {
            return api.lineFor(Certificates.peer(member.credential().orElseThrow().certificate()));
          }

          @Override
          public void close() {}
        },
        clock);
  }

  private void keepUp() {
    if (Enrolment.isDue(tls.credential().orElseThrow().certificate(), clock.instant())) {
      tls.renew(credential(authority, keys, clock.instant()));
    }
    dms.publishAccess();
  }

  @Override
  public void close() {
    upkeep.close();
    listener.close();
    folder.close();
  }
}
