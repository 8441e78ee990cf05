package io.hdstore.adapters.web.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.wire.PositionsJson;
import java.util.List;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;

/** Shows and adds to the catalog. */
final class Datasets {
  private final Proxy proxy;
  private final Workers workers;

  Datasets(Proxy proxy, Workers workers) {
    this.proxy = proxy;
    this.workers = workers;
  }

  Mono<ServerResponse> list(ServerRequest request) {
    return workers.respond(reply -> reply.json(catalog(proxy.datasets(Access.identity(request)))));
  }

  Mono<ServerResponse> describe(ServerRequest request) {
    return workers.respond(reply -> reply.json(SchemaJson.toTree(named(request))));
  }

  Mono<ServerResponse> positions(ServerRequest request) {
    Identity identity = Access.identity(request);
    return workers.respond(
        request,
        (body, reply) ->
            reply.json(
                PositionsJson.read(Json.parse(body))
                    .answer((id, prefix) -> proxy.positions(identity, id, prefix))));
  }

  Mono<ServerResponse> create(ServerRequest request) {
    return workers.respond(request, (body, reply) -> create(Access.identity(request), body, reply));
  }

  /** The dataset in the request's path. */
  Schema named(ServerRequest request) {
    String id = request.pathVariable("id");
    return proxy
        .dataset(Access.identity(request), id)
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.UNKNOWN_DATASET,
                    "There is no dataset \"" + id + "\". POST its schema to /v1/datasets"));
  }

  private void create(Identity identity, byte[] body, Reply reply) {
    List<Schema> schemas = SchemaJson.readAll(new String(body, UTF_8));
    schemas.forEach(schema -> proxy.createDataset(identity, schema));
    reply.status(HttpStatus.CREATED);
    reply.json(catalog(schemas));
  }

  private static JsonNode catalog(List<Schema> schemas) {
    var catalog = Json.object();
    catalog.putArray("datasets").addAll(schemas.stream().map(SchemaJson::toTree).toList());
    return catalog;
  }
}
