package io.hdstore.bootstrap.cluster;

import static io.hdstore.bootstrap.settings.ClusterSettings.AUTHORITY;
import static io.hdstore.bootstrap.settings.ClusterSettings.CERTIFICATE;
import static io.hdstore.bootstrap.settings.ClusterSettings.KEY;

import io.hdstore.adapters.dms.DmsServer;
import io.hdstore.adapters.dms.Joining;
import io.hdstore.adapters.dms.Membership;
import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.adapters.storage.UserFile;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.service.Resources;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.ClusterSettings.Port;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.URI;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** Turns the settings into a membership, or into a door's login if it has no DMS. */
record Joiner(Path folder, ClusterSettings settings, Casting casting) {
  /** Starts the DMS first, if that is one of the roles. */
  Membership join(Ports ports, Resources resources) {
    boolean founds = casting.has(Role.DMS) && LastStart.of(folder).isEmpty();
    Joining joining =
        Joining.of(settings.text(ClusterSettings.NAME).orElse(""), casting.roles())
            .host(settings.host())
            .folder(folder)
            .cluster(settings.text(ClusterSettings.CLUSTER).orElse(founds ? "main" : ""));
    if (casting.has(Role.DMS)) {
      DmsServer dms =
          resources.add(
              ports.fixed(
                  Port.DMS,
                  at -> DmsServer.start(folder, at, new UserFile(folder), new PolicyFile(folder))));
      ports.note(Ports.DMS, "https", dms.endpoint().getPort());
      return remembered(resources.add(dms.join(joining)), dms.endpoint());
    }
    URI dms =
        settings
            .endpoint(ClusterSettings.DMS_ENDPOINT)
            .orElseGet(() -> LastStart.of(folder).orElseThrow().dms());
    joining
        .endpoint(dms)
        .token(settings.text(ClusterSettings.TOKEN).orElse(null))
        .files(fileIfSet(AUTHORITY), fileIfSet(CERTIFICATE), fileIfSet(KEY));
    return remembered(resources.add(Membership.join(joining)), dms);
  }

  /** With a certificate the door states its users. With a token they are all that token's user. */
  ProxyLogin login() {
    if (settings.hasCertificate()) {
      return ProxyLogin.asMember(
          ClusterTls.of(
              Surroundings.credential(
                  settings.file(KEY), settings.file(CERTIFICATE), settings.file(AUTHORITY))));
    }
    Credentials token =
        settings
            .proxyToken()
            .orElseThrow(
                () ->
                    new HdException(
                        ErrorCode.INVALID_REQUEST,
                        "A door with no DMS needs %s, and either %s or %s and %s"
                            .formatted(AUTHORITY, ClusterSettings.PROXY_TOKEN, CERTIFICATE, KEY)));
    return ProxyLogin.asUser(
        ClusterTls.trusting(Surroundings.certificate(settings.file(AUTHORITY))), token);
  }

  private Membership remembered(Membership member, URI dms) {
    new LastStart(casting.roles(), dms).keep(folder);
    return member;
  }

  private @Nullable Path fileIfSet(String name) {
    return settings.has(name) ? settings.file(name) : null;
  }
}
