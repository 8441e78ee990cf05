package io.hdstore.adapters.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;

/**
 * Decides who may use a listener. It keeps out web pages of other origins, whose requests a browser
 * sends from inside the machine, and checks the password if there is one.
 */
public final class Access implements WebFilter {
  private static final Identity CALLER = new Identity("http");

  /** Names that no outsider can point at this machine: an address, or localhost. */
  private static final Pattern FIXED_HOST =
      Pattern.compile("(?i)(localhost|\\d{1,3}(\\.\\d{1,3}){3}|\\[[0-9a-f:.]+])(:\\d+)?");

  private final @Nullable String password;
  private final Set<String> openPaths;

  /**
   * @param password null to let in every program that reaches the listener
   * @param openPaths paths that need no password
   */
  public Access(@Nullable String password, Set<String> openPaths) {
    this.password = password;
    this.openPaths = openPaths;
  }

  /** Who sent a request that was let in. */
  public static Identity identity(ServerRequest request) {
    return request.exchange().getRequiredAttribute(Identity.class.getName());
  }

  @Override
  public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
    HttpHeaders headers = exchange.getRequest().getHeaders();
    String host = Objects.requireNonNullElse(headers.getFirst(HttpHeaders.HOST), "localhost");
    if (isFromAnotherOrigin(headers, host)) {
      return refuse(ErrorCode.FORBIDDEN, "A web page on another origin cannot use this port");
    }
    // DNS rebinding makes a page's own name lead here. With a password such a page gets nothing.
    if (password == null && !FIXED_HOST.matcher(host).matches()) {
      return refuse(
          ErrorCode.FORBIDDEN,
          "Without a password this port answers only to localhost or an address, not to " + host);
    }
    if (password != null
        && !openPaths.contains(exchange.getRequest().getPath().value())
        && !MessageDigest.isEqual(offeredPassword(headers), password.getBytes(UTF_8))) {
      exchange.getResponse().getHeaders().set("WWW-Authenticate", "Basic realm=\"hdstore\"");
      return refuse(
          ErrorCode.UNAUTHENTICATED,
          "The password is missing or wrong. Send it as a Bearer token or by Basic authentication");
    }
    exchange.getAttributes().put(Identity.class.getName(), CALLER);
    return chain.filter(exchange);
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

  private static byte[] offeredPassword(HttpHeaders headers) {
    String[] parts =
        Objects.requireNonNullElse(headers.getFirst(HttpHeaders.AUTHORIZATION), "").split(" +", 2);
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Bearer")) {
      return parts[1].getBytes(StandardCharsets.ISO_8859_1); // The header's bytes as they came.
    }
    if (parts.length == 2 && parts[0].equalsIgnoreCase("Basic")) {
      try {
        String pair = new String(Base64.getDecoder().decode(parts[1]), UTF_8);
        return pair.substring(pair.indexOf(':') + 1).getBytes(UTF_8);
      } catch (IllegalArgumentException e) {
        return new byte[0];
      }
    }
    return new byte[0];
  }

  private static Mono<Void> refuse(ErrorCode code, String message) {
    return Mono.error(new HdException(code, message));
  }
}
