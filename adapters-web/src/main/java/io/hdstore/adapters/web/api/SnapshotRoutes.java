package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.gather.Snapshots;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Set;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** The routes under {@code /v1/snapshots}. */
public final class SnapshotRoutes {
  private static final String EXPIRY = "expiry_seconds";
  private static final long DEFAULT_EXPIRY_SECONDS = 600;

  private final Snapshots snapshots;
  private final Workers workers;

  public SnapshotRoutes(Snapshots snapshots, Workers workers) {
    this.snapshots = snapshots;
    this.workers = workers;
  }

  public RouterFunction<ServerResponse> routes() {
    return new Routes()
        .add(HttpMethod.POST, "/v1/snapshots", this::take)
        .add(HttpMethod.POST, "/v1/snapshots/{id}/renew", this::renew)
        .add(HttpMethod.DELETE, "/v1/snapshots/{id}", this::release)
        .build();
  }

  private Mono<ServerResponse> take(ServerRequest request) {
    return workers.respond(request, (body, reply) -> take(Access.identity(request), body, reply));
  }

  private void take(Identity identity, byte[] body, Reply reply) {
    long expiry = expiry(body.length == 0 ? Json.object() : Json.parse(body));
    String id = snapshots.take(identity, expiry, reply.lifecycle());
    reply.status(HttpStatus.CREATED);
    reply.json(Json.object().put("snapshot", id).put(EXPIRY, expiry));
  }

  private Mono<ServerResponse> renew(ServerRequest request) {
    String id = request.pathVariable("id");
    return workers.respond(
        reply -> {
          snapshots.renew(Access.identity(request), id, reply.lifecycle());
          reply.json(Json.object().put("renewed", id));
        });
  }

  private Mono<ServerResponse> release(ServerRequest request) {
    String id = request.pathVariable("id");
    return workers.respond(
        reply -> {
          snapshots.release(Access.identity(request), id, reply.lifecycle());
          reply.json(Json.object().put("released", id));
        });
  }

  private static long expiry(JsonNode order) {
    if (!order.isObject()
        || !Set.of(EXPIRY).containsAll(order.propertyNames())
        || (order.has(EXPIRY) && !order.path(EXPIRY).isInt())) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "The body must be empty, or an object with only a whole number named \"" + EXPIRY + "\"");
    }
    return order.has(EXPIRY) ? order.path(EXPIRY).asLong() : DEFAULT_EXPIRY_SECONDS;
  }
}
