package io.hdstore.adapters.web.console;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.activity.RunningQueries;
import io.hdstore.application.activity.RunningQuery;
import io.hdstore.application.proxy.Identity;
import java.util.regex.Pattern;
import org.springframework.http.HttpMethod;
import org.springframework.http.HttpStatus;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import org.springframework.web.server.ResponseStatusException;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.ObjectNode;

/** Lists running statements, and cancels them. */
public final class Activity {
  private static final int MAX_STATEMENT_CHARACTERS = 4000;
  private static final Pattern ID = Pattern.compile("[0-9]{1,18}");

  private final RunningQueries running;
  private final Workers workers;

  public Activity(RunningQueries running, Workers workers) {
    this.running = running;
    this.workers = workers;
  }

  public RouterFunction<ServerResponse> routes() {
    return new Routes()
        .add(HttpMethod.GET, "/v1/queries", request -> list(Access.identity(request)))
        .add(
            HttpMethod.DELETE,
            "/v1/queries/{id}",
            request -> cancel(Access.identity(request), request.pathVariable("id")))
        .build();
  }

  private Mono<ServerResponse> list(Identity viewer) {
    return workers.respond(
        reply -> {
          ObjectNode document = Json.object().put("user", viewer.user());
          document
              .putArray("queries")
              .addAll(running.list(viewer).stream().map(Activity::toTree).toList());
          reply.json(document);
        });
  }

  private Mono<ServerResponse> cancel(Identity viewer, String id) {
    return workers.respond(
        reply -> {
          if (!ID.matcher(id).matches() || !running.cancel(viewer, Long.parseLong(id))) {
            throw new ResponseStatusException(
                HttpStatus.NOT_FOUND, "You have no running query with the ID " + id);
          }
          reply.json(Json.object().put("cancelled", Long.parseLong(id)));
        });
  }

  private static ObjectNode toTree(RunningQuery query) {
    String text = query.statement();
    return Json.object()
        .put("id", query.id())
        .put("user", query.identity().user())
        .put("door", query.door())
        .put(
            "statement",
            text.length() > MAX_STATEMENT_CHARACTERS
                ? text.substring(0, MAX_STATEMENT_CHARACTERS) + "…"
                : text)
        .put("started", query.started().toString())
        .put("elapsed_ms", query.elapsed().toMillis());
  }
}
