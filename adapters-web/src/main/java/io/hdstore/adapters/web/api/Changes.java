package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.schema.ChangeJson;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Changes and drops datasets. */
final class Changes {
  private final Proxy proxy;
  private final Workers workers;

  Changes(Proxy proxy, Workers workers) {
    this.proxy = proxy;
    this.workers = workers;
  }

  Mono<ServerResponse> change(ServerRequest request) {
    return workers.respond(request, (body, reply) -> apply(request, read(request, body), reply));
  }

  Mono<ServerResponse> drop(ServerRequest request) {
    return workers.respond(
        reply -> apply(request, new DatasetChange.Drop(request.pathVariable("id")), reply));
  }

  private static DatasetChange read(ServerRequest request, byte[] body) {
    String id = request.pathVariable("id");
    JsonNode change = Json.parse(body);
    if (change instanceof ObjectNode object && !object.has("dataset")) {
      object.put("dataset", id);
    }
    DatasetChange read = ChangeJson.readChange(change);
    if (!read.datasetId().equalsIgnoreCase(id)) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The path and the body name two datasets");
    }
    return read;
  }

  private void apply(ServerRequest request, DatasetChange change, Reply reply) {
    // Someone who writes ?dry_run=true or ?before=… must not lose the whole dataset.
    if (!request.queryParams().isEmpty()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A change takes no parameters in its URL. POST it to /v1/datasets/{id}/changes");
    }
    ChangeReport report = proxy.change(Access.identity(request), change);
    reply.json(ChangeJson.toTree(report.requireFound(change.datasetId())));
  }
}
