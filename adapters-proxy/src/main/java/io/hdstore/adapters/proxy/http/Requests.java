package io.hdstore.adapters.proxy.http;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.HdException;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpMethod;
import io.netty.handler.codec.http.HttpVersion;
import java.net.URI;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Makes requests to one proxy, with the caller's login and control headers. */
final class Requests {
  private static final Pattern NAME = Pattern.compile("[a-z0-9][a-z0-9_.-]*");
  private static final Pattern VALUE = Pattern.compile("([!-~]([ -~]*[!-~])?)?");
  private static final Set<String> OURS =
      Set.of(
          Api.AUTHORIZATION,
          Api.USER,
          "connection",
          "content-length",
          "content-type",
          "expect",
          "host",
          "if-none-match",
          "prefer",
          "transfer-encoding",
          "upgrade");

  private final String authority;
  private final String base;
  private final Function<Identity, Map<String, String>> login;
  private final Map<String, String> control = new ConcurrentHashMap<>();

  Requests(URI url, ProxyLogin login) {
    this.authority = url.getRawAuthority();
    this.base = url.getRawPath().replaceFirst("/$", "");
    this.login = login.headers();
  }

  void addControlHeader(String name, String value) {
    String lower = name.toLowerCase(Locale.ROOT);
    if (!NAME.matcher(lower).matches() || OURS.contains(lower) || !VALUE.matcher(value).matches()) {
      throw HdException.invalid(
          "Cannot add the control header \"%s\": it must be one line of ASCII, and none that the client sets itself"
              .formatted(name));
    }
    control.put(lower, value);
  }

  Map<String, String> headers(Identity identity) {
    Map<String, String> headers = new HashMap<>(control);
    headers.putAll(login.apply(identity));
    return headers;
  }

  FullHttpRequest get(Identity identity, String path) {
    return request(HttpMethod.GET, identity, path, new byte[0]);
  }

  FullHttpRequest post(Identity identity, String path, String type, byte[] body) {
    FullHttpRequest request = request(HttpMethod.POST, identity, path, body);
    request
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, type)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
    return request;
  }

  private FullHttpRequest request(HttpMethod method, Identity identity, String path, byte[] body) {
    FullHttpRequest request =
        new DefaultFullHttpRequest(
            HttpVersion.HTTP_1_1, method, base + path, Unpooled.wrappedBuffer(body));
    request.headers().set(HttpHeaderNames.HOST, authority).set("prefer", Api.PROCESSING);
    headers(identity).forEach(request.headers()::set);
    return request;
  }
}
