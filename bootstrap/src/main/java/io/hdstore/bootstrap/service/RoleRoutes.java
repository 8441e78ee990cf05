package io.hdstore.bootstrap.service;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.server.RequestPredicates;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** What members of a cluster answer to requests that belong elsewhere. */
final class RoleRoutes {
  static final String STOP = Api.QUERY + "/stop";

  private RoleRoutes() {}

  static RouterFunction<ServerResponse> stopIsGone() {
    return new Routes()
        .add(
            HttpMethod.POST,
            STOP,
            _ ->
                ServerResponse.status(HttpStatus.GONE)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(
                        (response, _) -> Reply.sendWhole(response, UTF_8.encode(Api.STOP_IS_GONE))))
        .build();
  }

  /** For commands that name the folder of a member that is no door. */
  static RouterFunction<ServerResponse> noDoor() {
    return RouterFunctions.route(
        RequestPredicates.all(),
        _ ->
            Mono.error(
                new HdException(
                    ErrorCode.INVALID_REQUEST,
                    "This member does not have the role sql. Name a door, by its --data or its"
                        + " --url")));
  }
}
