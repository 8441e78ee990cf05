package io.hdstore.adapters.web.console;

import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.store.StoreStatus;
import java.net.URI;
import java.time.Instant;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Answers {@code GET /v1/nodes}. */
public final class Nodes {
  private final Supplier<Topology> topology;
  private final Supplier<Self> self;
  private final Consumer<Identity> admission;
  private final Workers workers;

  /**
   * The process that answers.
   *
   * @param doors where each listens, by its title
   * @param store null if it holds no records
   */
  public record Self(
      String version, Instant started, Map<String, URI> doors, @Nullable StoreStatus store) {}

  /**
   * @param admission throws for a caller who may not see them
   */
  public Nodes(
      Supplier<Topology> topology,
      Supplier<Self> self,
      Consumer<Identity> admission,
      Workers workers) {
    this.admission = admission;
    this.topology = topology;
    this.self = self;
    this.workers = workers;
  }

  public RouterFunction<ServerResponse> routes() {
    return new Routes()
        .add(
            HttpMethod.GET,
            "/v1/nodes",
            request -> workers.respond(reply -> reply.json(document(Access.identity(request)))))
        .build();
  }

  private JsonNode document(Identity viewer) {
    admission.accept(viewer);
    ObjectNode document = Json.object();
    document
        .putArray("nodes")
        .addAll(topology.get().members().stream().map(Nodes::toTree).toList());
    return document.set("self", toTree(self.get()));
  }

  private static ObjectNode toTree(Member member) {
    ObjectNode tree = Json.object().put("name", member.name());
    member.roles().stream().sorted().map(Role::label).forEach(tree.putArray("roles")::add);
    tree.put("cluster", member.cluster()).put("host", member.host());
    ObjectNode ports = tree.putObject("ports");
    new TreeMap<>(member.ports()).forEach((listener, port) -> ports.put(listener.label(), port));
    return tree.put("revoked", member.revoked());
  }

  private static ObjectNode toTree(Self self) {
    ObjectNode tree =
        Json.object().put("version", self.version()).put("started", self.started().toString());
    ObjectNode doors = tree.putObject("doors");
    self.doors().forEach((title, url) -> doors.put(title, url.toString()));
    StoreStatus store = self.store();
    if (store != null) {
      ObjectNode figures =
          tree.putObject("store")
              .put("bytes", store.bytes())
              .put("segments", store.segments())
              .put("free_bytes", store.freeBytes());
      store.problems().stream()
          .sorted()
          .map(StoreStatus.Problem::label)
          .forEach(figures.putArray("problems")::add);
    }
    return tree;
  }
}
