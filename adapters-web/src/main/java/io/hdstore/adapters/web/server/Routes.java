package io.hdstore.adapters.web.server;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.MethodNotAllowedException;
import reactor.core.publisher.Mono;

/** Builds routes that tell a wrong method from a wrong path. */
public final class Routes {
  private final RouterFunctions.Builder builder = RouterFunctions.route();
  private final Map<String, List<HttpMethod>> methods = new LinkedHashMap<>();

  public Routes add(HttpMethod method, String path, HandlerFunction<ServerResponse> handler) {
    builder.route(RequestPredicates.method(method).and(RequestPredicates.path(path)), handler);
    methods.computeIfAbsent(path, key -> new ArrayList<>()).add(method);
    return method.equals(HttpMethod.GET) ? add(HttpMethod.HEAD, path, handler) : this;
  }

  public RouterFunction<ServerResponse> build() {
    methods.forEach(
        (path, allowed) ->
            builder.route(
                RequestPredicates.path(path),
                request -> Mono.error(new MethodNotAllowedException(request.method(), allowed))));
    return builder.build();
  }
}
