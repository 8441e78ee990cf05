package io.hdstore.adapters.proxy.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Gateways;
import io.hdstore.application.access.Throttle;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetAddress;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.net.ssl.SSLSession;
import org.jspecify.annotations.Nullable;

/** Finds out for whom a request or a write comes to the proxy. */
public final class Callers {
  private final ClusterTls tls;
  private final Gate gate;
  private final Throttle throttle = new Throttle(System::nanoTime);

  public Callers(ClusterTls tls, Gate gate) {
    this.tls = tls;
    this.gate = gate;
  }

  /** For a write, whose headers have names in lower case. It may take milliseconds. */
  public Identity admit(SSLSession session, Map<String, String> headers) {
    Function<String, List<String>> values = name -> Stream.ofNullable(headers.get(name)).toList();
    return recognize(session, null, values).orElseGet(() -> verify(null, values));
  }

  /** The identity, if it can be had without slow hashing. */
  Optional<Identity> recognize(
      SSLSession session, @Nullable InetAddress from, Function<String, List<String>> headers) {
    Optional<Peer> member = tls.peer(session);
    List<String> stated = headers.apply(Api.USER);
    if (!stated.isEmpty()) {
      tls.check(session, Role.SQL);
      return Optional.of(new Identity(decode(stated.getFirst())));
    }
    if (member.isPresent() && headers.apply(Api.AUTHORIZATION).isEmpty()) {
      // A client may ask the controllers itself, so no policy could hold it back.
      member.get().require(Role.CLIENT, Role.SQL);
      return Optional.of(Identity.LOCAL);
    }
    Credentials credentials = credentials(headers);
    Gateways gateways = gate.gateways();
    return gateways
        .vouchedFor(from, headers.apply(gateways.userHeader()))
        .or(() -> throttle.attempt(from, credentials, () -> gate.recognize(credentials)));
  }

  Identity verify(@Nullable InetAddress from, Function<String, List<String>> headers) {
    Credentials credentials = credentials(headers);
    return throttle.attempt(from, credentials, () -> gate.admit(credentials));
  }

  private static Credentials credentials(Function<String, List<String>> headers) {
    return Credentials.fromHeader(
        headers.apply(Api.AUTHORIZATION).stream().findFirst().orElse(null));
  }

  private static String decode(String user) {
    try {
      return URLDecoder.decode(user, UTF_8);
    } catch (IllegalArgumentException malformed) {
      throw HdException.invalid("The header " + Api.USER + " must be encoded as in a form");
    }
  }
}
