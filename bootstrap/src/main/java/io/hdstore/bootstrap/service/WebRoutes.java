package io.hdstore.bootstrap.service;

import io.hdstore.adapters.web.api.Api;
import io.hdstore.adapters.web.api.SnapshotRoutes;
import io.hdstore.adapters.web.console.Activity;
import io.hdstore.adapters.web.console.Assets;
import io.hdstore.adapters.web.console.Nodes;
import io.hdstore.adapters.web.graphql.GraphQlEndpoint;
import io.hdstore.adapters.web.graphql.generic.GenericDoor;
import io.hdstore.adapters.web.graphql.ipflow.IpflowDoor;
import io.hdstore.adapters.web.mcp.McpEndpoint;
import io.hdstore.adapters.web.mcp.tools.StoreTools;
import io.hdstore.adapters.web.server.Routes;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.activity.RunningQueries;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.traffic.Traffic;
import io.hdstore.bootstrap.cluster.Roles;
import io.hdstore.interchange.text.ValueText;
import io.hdstore.interchange.upload.Spool;
import java.time.Clock;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import org.springframework.http.HttpMethod;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.ServerResponse;

/** Everything that the HTTP port serves, and the part of it for the data folder's owner. */
final class WebRoutes implements AutoCloseable {
  /** What a process shows of a deployment that has no other. */
  private static final Topology ALONE =
      Topology.of(
          new Member(
              "local",
              Set.of(Role.PROXY, Role.CONTROLLER, Role.STORAGE, Role.SQL),
              "",
              "localhost",
              Map.of()));

  private final Workers workers = new Workers();
  private final Api api;
  private final Api ownerApi;
  private final SnapshotRoutes snapshots;
  private final Activity activity;
  private final Nodes nodes;
  private final IpflowDoor ipflow;
  private final GenericDoor generic;
  private final RouterFunction<ServerResponse> mcp;

  WebRoutes(
      Core core,
      Spool spool,
      RunningQueries running,
      Supplier<Nodes.Self> self,
      Consumer<Identity> requireOverview) {
    Function<String, SqlService> door = name -> running.through(name, core.sql());
    api = new Api(door.apply("http"), core.proxy(), core.loader(), spool);
    ownerApi = new Api(door.apply("command"), core.proxy(), core.loader(), spool);
    snapshots = new SnapshotRoutes(core.snapshots(), workers);
    activity = new Activity(running, workers);
    nodes =
        new Nodes(
            () -> core.roles().flatMap(Roles::topology).orElse(ALONE),
            self,
            requireOverview,
            workers);
    var traffic = new Traffic(door.apply("graphql"), core.proxy(), ValueText::of);
    ipflow = new IpflowDoor(traffic, Clock.systemUTC());
    generic = new GenericDoor(traffic, core.proxy(), Clock.systemUTC());
    var tools = new StoreTools(door.apply("mcp"), core.proxy(), Clock.systemUTC());
    mcp =
        new Routes()
            .add(
                HttpMethod.POST,
                McpEndpoint.PATH,
                new McpEndpoint(workers, tools, Service.version()))
            .build();
  }

  RouterFunction<ServerResponse> routes() {
    return api.routes()
        .and(
            new Routes()
                .add(HttpMethod.POST, IpflowDoor.PATH, new GraphQlEndpoint(workers, ipflow))
                .add(HttpMethod.POST, GenericDoor.PATH, new GraphQlEndpoint(workers, generic))
                .build())
        .and(mcp)
        .and(snapshots.routes())
        .and(activity.routes())
        .and(nodes.routes())
        .and(new Assets(workers).routes());
  }

  RouterFunction<ServerResponse> ownerRoutes() {
    return ownerApi.ownerRoutes().and(activity.routes()).and(nodes.routes()).and(mcp);
  }

  /** Call this once the listeners have closed. */
  @Override
  public void close() {
    api.close();
    ownerApi.close();
    workers.close();
  }
}
