package io.hdstore.adapters.proxy.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Identity;
import io.hdstore.interchange.tls.Certificates;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.URLEncoder;
import java.util.Base64;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * How a client shows the proxy who it is.
 *
 * @param credentials null if its certificate does that
 */
public record ProxyLogin(ClusterTls tls, @Nullable Credentials credentials) {
  /** A door states each user's identity. Any other member asks for itself. */
  public static ProxyLogin asMember(ClusterTls tls) {
    return new ProxyLogin(tls, null);
  }

  /** Every call is this user's, whatever identity it is made with. */
  public static ProxyLogin asUser(ClusterTls tls, Credentials credentials) {
    return new ProxyLogin(tls, credentials);
  }

  /** The headers that a call for each identity has. */
  Function<Identity, Map<String, String>> headers() {
    if (credentials != null) {
      byte[] pair = (credentials.user() + ":" + credentials.secret()).getBytes(UTF_8);
      var basic = Map.of(Api.AUTHORIZATION, "Basic " + Base64.getEncoder().encodeToString(pair));
      return _ -> basic;
    }
    boolean isDoor =
        tls.credential()
            .filter(own -> Certificates.peer(own.certificate()).has(Role.SQL))
            .isPresent();
    return identity ->
        isDoor ? Map.of(Api.USER, URLEncoder.encode(identity.user(), UTF_8)) : Map.of();
  }
}
