package io.hdstore.sdk.connection;

import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.proxy.Identity;
import io.hdstore.interchange.file.FileFaults;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Pem;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.cert.X509Certificate;
import org.jspecify.annotations.Nullable;

/** Connects through the proxy, as a user whose policy applies. */
public final class ProxyConnector extends Connector<ProxyConnector> {
  private @Nullable X509Certificate authority;
  private Credentials credentials = Credentials.fromHeader(null);

  ProxyConnector(String url) {
    super(url);
  }

  /** Trusts the deployment's certificate authority, whose certificate the PEM file holds. */
  public ProxyConnector authority(Path file) {
    try {
      authority =
          Pem.certificate(Files.readString(file, StandardCharsets.ISO_8859_1), file.toString());
      return this;
    } catch (IOException unreadable) {
      throw invalid(
          "the authority's certificate cannot be read from %s: %s"
              .formatted(file, FileFaults.reason(unreadable)));
    }
  }

  /** The same, from the text of that file. */
  public ProxyConnector authorityPem(String pem) {
    authority = Pem.certificate(pem, "The authority's text");
    return this;
  }

  public ProxyConnector token(String token) {
    credentials =
        new Credentials(Credentials.fromHeader("Bearer " + token.strip()).user(), token.strip());
    return this;
  }

  public ProxyConnector password(String user, String password) {
    credentials = new Credentials(user, password);
    return this;
  }

  @Override
  public Connection connect() {
    if (authority == null) {
      throw invalid(
          "give the authority's certificate, which is hdstore.authority.pem in the data folder of"
              + " the DMS or of the only service");
    }
    ClusterTls tls = ClusterTls.trusting(authority);
    Identity user = new Identity(credentials.user());
    return new Sockets(tls, this)
        .connect(
            sockets -> {
              ProxyClient proxy = sockets.toProxy(url, ProxyLogin.asUser(tls, credentials));
              proxy.datasets(user);
              return new NetworkLink(
                  proxy, user, () -> proxy.discover(user).topology(), () -> true, sockets);
            });
  }

  @Override
  ProxyConnector self() {
    return this;
  }
}
