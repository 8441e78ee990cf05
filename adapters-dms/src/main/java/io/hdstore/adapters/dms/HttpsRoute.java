package io.hdstore.adapters.dms;

import io.hdstore.application.membership.RegistrationToken;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.file.PrivateFile;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Trust;
import java.net.URI;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;

/** The way to a DMS in another process. */
final class HttpsRoute implements Route {
  private final Joining joining;
  private final URI endpoint;
  private final @Nullable PrivateFile memory;
  private final List<DmsClient> clients = new CopyOnWriteArrayList<>();

  HttpsRoute(Joining joining) {
    this.joining = joining;
    memory =
        joining.folder == null
            ? null
            : new PrivateFile(joining.folder.resolve("hdstore.member.endpoint"));
    String last = memory == null ? null : memory.read();
    URI given =
        joining.endpoint == null && last != null ? URI.create(last.strip()) : joining.endpoint;
    if (given == null || !"https".equals(given.getScheme()) || given.getHost() == null) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "The DMS's endpoint must be like https://host:%d, and is %s"
              .formatted(DmsServer.DEFAULT_PORT, given == null ? "not set" : given));
    }
    endpoint = given;
  }

  /** Keeps the endpoint in the folder, for a start that names none. */
  void remember() {
    if (memory != null && !endpoint.toString().equals(memory.read())) {
      memory.replace(endpoint.toString());
    }
  }

  @Override
  public Call.Issued register(
      Function<@Nullable String, Call.Registration> request, @Nullable X509Certificate known) {
    Trust trust =
        known == null ? firstContact() : ClusterTls.trusting(known).trustManager(Role.DMS);
    try (DmsClient client = client(trust.context())) {
      return client.call(Call.REGISTER, request.apply(known == null ? joining.token : null));
    }
  }

  @Override
  public Call.Line open(ClusterTls member) {
    DmsClient client = client(member.trustManager(Role.DMS).context(member.keyManager()));
    clients.add(client);
    return client;
  }

  private DmsClient client(SSLContext context) {
    return new DmsClient(
        endpoint, context, joining.headers, joining.localAddress, DmsClient.TIMEOUT);
  }

  /** The token is sent only to a DMS under the authority that it names. */
  private Trust firstContact() {
    if (joining.token == null && joining.authority != null) {
      return ClusterTls.trusting(joining.authority).trustManager(Role.DMS);
    }
    if (joining.token == null) {
      throw new HdException(
          ErrorCode.UNAUTHENTICATED,
          "Joining the DMS at %s takes a registration token. \"hdstore dms token\" issues one"
              .formatted(endpoint));
    }
    String fingerprint = RegistrationToken.parse(joining.token).fingerprint();
    return new Trust(
        chain -> {
          if (!Certificates.fingerprint(chain.getLast()).equals(fingerprint)) {
            throw new HdException(
                ErrorCode.UNAUTHENTICATED, "The registration token is from another DMS");
          }
          ClusterTls.trusting(chain.getLast()).verify(chain).require(Role.DMS);
        });
  }

  @Override
  public void close() {
    clients.forEach(DmsClient::close);
  }
}
