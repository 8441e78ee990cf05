package io.hdstore.adapters.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.access.Credentials;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Throttle;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.MessageDigest;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Decides who may use a listener. It keeps out web pages of other origins, whose requests a browser
 * sends from inside the machine, and finds out who the caller is.
 */
public final class Access implements WebFilter {
  /** The console's page, which a link on any site may open. */
  public static final String FRONT_PAGE = "/";

  /** Names that no outsider can point at this machine: an address, or localhost. */
  private static final Pattern FIXED_HOST =
      Pattern.compile("(?i)(localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+])(:\\d+)?");

  private final Function<ServerHttpRequest, Mono<Identity>> caller;
  private final Set<String> openPaths;

  private Access(Function<ServerHttpRequest, Mono<Identity>> caller, Set<String> openPaths) {
    this.caller = caller;
    this.openPaths = openPaths;
  }

  /**
   * @param openPaths paths that answer anyone, and have no identity
   */
  public static Access through(Gate gate, Set<String> openPaths) {
    Throttle throttle = new Throttle(System::nanoTime);
    return new Access(request -> admit(gate, throttle, request), openPaths);
  }

  /** Lets in only the holder of the token, as the data folder's owner. */
  public static Access forOwner(String token) {
    return new Access(
        request ->
            MessageDigest.isEqual(
                    credentials(request).secret().getBytes(UTF_8), token.getBytes(UTF_8))
                ? Mono.just(Identity.LOCAL)
                : Mono.error(Gate.refusal()),
        Set.of());
  }

  /** Who sent a request that was let in. */
  public static Identity identity(ServerRequest request) {
    return request.exchange().getRequiredAttribute(Identity.class.getName());
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    ServerHttpRequest request = exchange.getRequest();
    if (isFromAnotherOrigin(request.getHeaders(), host(request)) && !opensFrontPage(request)) {
      return forbid("A web page on another origin cannot use this port");
    }
    if (openPaths.contains(request.getPath().value())) {
      return chain.filter(exchange);
    }
    return Mono.defer(() -> caller.apply(request))
        .doOnError(HdException.class, refusal -> challenge(refusal, exchange))
        .flatMap(
            identity -> {
              exchange.getAttributes().put(Identity.class.getName(), identity);
              return chain.filter(exchange);
            });
  }

  private static Mono<Identity> admit(Gate gate, Throttle throttle, ServerHttpRequest request) {
    InetSocketAddress remote = request.getRemoteAddress();
    InetAddress peer = remote == null ? null : remote.getAddress();
    Optional<Identity> vouchedFor =
        gate.gateways()
            .vouchedFor(peer, request.getHeaders().getOrEmpty(gate.gateways().userHeader()));
    if (vouchedFor.isPresent()) {
      return Mono.just(vouchedFor.get());
    }
    // DNS rebinding makes a page's own name lead here. With a password such a page gets nothing.
    if (!FIXED_HOST.matcher(host(request)).matches() && !gate.asks()) {
      return forbid(
          "Without a password this port answers only to localhost or an address, not to "
              + host(request));
    }
    Credentials credentials = credentials(request);
    // Hashing takes milliseconds, which the network's thread does not have.
    return throttle
        .attempt(peer, credentials, () -> gate.recognize(credentials))
        .map(Mono::just)
        .orElseGet(
            () ->
                Mono.fromSupplier(
                        () -> throttle.attempt(peer, credentials, () -> gate.admit(credentials)))
                    .subscribeOn(Schedulers.parallel()));
  }

  private static void challenge(HdException refusal, ServerWebExchange exchange) {
    if (refusal.code() == ErrorCode.UNAUTHENTICATED) {
      exchange.getResponse().getHeaders().set("WWW-Authenticate", "Basic realm=\"hdstore\"");
    }
  }

  /** The site that holds the link cannot read the page, and the page changes nothing by itself. */
  private static boolean opensFrontPage(ServerHttpRequest request) {
    return request.getMethod().equals(HttpMethod.GET)
        && request.getPath().value().equals(FRONT_PAGE)
        && "document".equals(request.getHeaders().getFirst("Sec-Fetch-Dest"));
  }

  private static boolean isFromAnotherOrigin(HttpHeaders headers, String host) {
    String site = headers.getFirst("Sec-Fetch-Site");
    if (site != null && !site.equals("same-origin") && !site.equals("none")) {
      return true;
    }
    String origin = headers.getOrigin();
    return origin != null
        && !origin.equalsIgnoreCase("http://" + host)
        && !origin.equalsIgnoreCase("https://" + host);
  }

  private static String host(ServerHttpRequest request) {
    return Objects.requireNonNullElse(request.getHeaders().getFirst(HttpHeaders.HOST), "localhost");
  }

  private static Credentials credentials(ServerHttpRequest request) {
    return Credentials.fromHeader(request.getHeaders().getFirst(HttpHeaders.AUTHORIZATION));
  }

  private static <T> Mono<T> forbid(String message) {
    return Mono.error(new HdException(ErrorCode.FORBIDDEN, message));
  }
}
