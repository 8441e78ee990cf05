package io.hdstore.adapters.web.graphql;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.query.QueryLifecycle;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Answers {@code POST} with a GraphQL request, on a worker that a closed connection stops. */
public final class GraphQlEndpoint implements HandlerFunction<ServerResponse> {
  private final Workers workers;
  private final Door door;

  /** Runs requests. It is first called on a worker, so it may take its time to get ready. */
  public interface Door {
    /** Returns the response: {@code data}, {@code errors} and {@code extensions}. */
    JsonNode answer(GraphQlRequest request, Identity identity, QueryLifecycle lifecycle);
  }

  public GraphQlEndpoint(Workers workers, Door door) {
    this.workers = workers;
    this.door = door;
  }

  @Override
  public Mono<ServerResponse> handle(ServerRequest request) {
    Identity identity = Access.identity(request);
    return workers.respond(
        request,
        (body, reply) ->
            reply.json(door.answer(GraphQlRequest.read(body), identity, reply.lifecycle())));
  }
}
