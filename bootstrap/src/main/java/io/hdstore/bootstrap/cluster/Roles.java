package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.dms.Membership;
import io.hdstore.adapters.dms.PolicyFile;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.adapters.fhdwp.results.FhdwpResultSender;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.adapters.fhdwp.writes.WriteClients;
import io.hdstore.adapters.fhdwp.writes.WriteServer;
import io.hdstore.adapters.proxy.Discovery;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.api.Callers;
import io.hdstore.adapters.proxy.api.ProxyServer;
import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.adapters.proxy.grpc.DispatchServer;
import io.hdstore.adapters.proxy.grpc.ServedRoles;
import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.adapters.storage.UserFile;
import io.hdstore.adapters.web.health.Metrics;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.UserStore;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.filter.LocalFilterNode;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.node.HeldSnapshots;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.policy.Policies;
import io.hdstore.application.policy.PolicyProxy;
import io.hdstore.application.policy.RowFilters;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Store;
import io.hdstore.bootstrap.service.Resources;
import io.hdstore.bootstrap.settings.ClusterSettings;
import io.hdstore.bootstrap.settings.ClusterSettings.Port;
import io.hdstore.bootstrap.settings.Settings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.access.ScramHasher;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.URI;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A process's roles, wired to each other and to the rest of the cluster. */
public final class Roles implements AutoCloseable {
  /** In the folder of a DMS, or of a process that is alone: what callers must trust. */
  public static final String AUTHORITY_FILE = "hdstore.authority.pem";

  private final Resources resources = new Resources();
  private final Map<String, Supplier<String>> facts = new LinkedHashMap<>();
  private final Map<Listener, Integer> listening = new EnumMap<>(Listener.class);
  private final Network network = resources.add(new Network());
  private final Transport transport = resources.add(new Transport());
  private final Casting casting;
  private final Settings settings;
  private final ClusterSettings cluster;
  private final Metrics metrics;
  private final Ports ports;
  private final RowFilters filters;
  private UserStore users;
  private Policies policies;
  private @Nullable Membership membership;
  private @Nullable Proxy proxy;
  private @Nullable FhdwpResultListener results;

  /** The process's own data folder. */
  public record Storage(Path folder, Store store, Scanner scanner, HeldSnapshots held) {}

  public Roles(
      Casting casting, Storage storage, RowFilters filters, Settings settings, Metrics metrics) {
    this.filters = filters;
    this.casting = casting;
    this.settings = settings;
    this.metrics = metrics;
    cluster = settings.cluster();
    ports = new Ports(cluster);
    users = new UserFile(storage.folder());
    policies = new PolicyFile(storage.folder());
    try {
      start(storage);
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
    metrics.report(this::facts);
  }

  /** What the doors ask, in a process that has the role sql. */
  public Proxy proxy() {
    return Objects.requireNonNull(proxy);
  }

  public ResultListener results() {
    return Objects.requireNonNull(results);
  }

  /** Empty for a process that has joined no DMS. */
  public Optional<Topology> topology() {
    return Optional.ofNullable(membership).map(Membership::topology);
  }

  public UserStore users() {
    return users;
  }

  public Policies policies() {
    return policies;
  }

  public Map<String, String> addresses() {
    return ports.addresses();
  }

  @Override
  public void close() {
    resources.close();
  }

  private void start(Storage storage) {
    if (!casting.has(Role.STORAGE) && !storage.store().datasets().isEmpty()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          storage.folder() + " holds datasets, which only the role storage would serve");
    }
    Joiner joiner = new Joiner(storage.folder(), cluster, casting);
    facts.put("roles", () -> Role.labels(casting.roles()));
    if (casting.kind() == Casting.Kind.DOOR_WITHOUT_DMS) {
      ProxyLogin login = joiner.login();
      URI endpoint = cluster.endpoint(ClusterSettings.PROXY_ENDPOINT).orElseThrow();
      results = resources.add(ports.results(transport, login.tls(), endpoint.getHost()));
      proxy = metrics.metered(distantProxy(login, () -> endpoint));
      facts.put("schema_source", () -> "proxy");
    } else if (casting.kind() == Casting.Kind.MEMBER) {
      Membership member = joiner.join(ports, resources);
      membership = member;
      users = member.users();
      policies = member.policies();
      facts.put("name", () -> member.self().name());
      facts.put("dms", () -> state(member.isConnected()));
      facts.put("schema_source", () -> "dms");
      serve(Surroundings.of(member), storage);
    } else {
      facts.put("schema_source", () -> "local");
      serve(Surroundings.alone(storage.folder(), cluster.host(), storage.store()), storage);
    }
  }

  private void serve(Surroundings around, Storage storage) {
    ClusterTls tls = around.tls();
    WriteClients writes = resources.add(new WriteClients(transport, tls));
    var colleagues =
        new Colleagues(around, resources.add(new DispatchClients(network, tls, writes::toMember)));
    if (casting.has(Role.SQL)) {
      results =
          resources.add(
              membership == null
                  ? new FhdwpResultListener(transport, tls, ReturnRoute.loopback(0))
                  : ports.results(transport, tls, towardTheNodes()));
    }
    if (casting.has(Role.STORAGE)) {
      colleagues.add(Role.STORAGE, storageNode(around, storage, colleagues));
    }
    if (casting.has(Role.CONTROLLER)) {
      colleagues.add(
          Role.CONTROLLER,
          new LocalController(around.self().cluster(), around.registry(), colleagues::nodes));
    }
    if (casting.has(Role.FILTER)) {
      var filter =
          new LocalFilterNode(
              cluster.filterMode(),
              around.registry()::datasets,
              colleagues::indexSources,
              settings.indexCache());
      colleagues.addFilter(filter);
      resources.add(new FilterRole(filter));
    }
    if (casting.has(Role.PROXY)) {
      Proxy open =
          new LocalProxy(
              around.registry(),
              colleagues::controllers,
              scan -> colleagues.filter().verdict(scan));
      proxy = metrics.metered(new PolicyProxy(open, policies, filters));
      facts.put("proxy", () -> "local");
    }
    listen(around, new ServedRoles(tls, colleagues.own(), colleagues.filtering()));
    around.announcer().accept(listening);
    if (casting.has(Role.SQL) && proxy == null) {
      Optional<URI> named = cluster.endpoint(ClusterSettings.PROXY_ENDPOINT);
      Proxy distant =
          distantProxy(
              ProxyLogin.asMember(tls),
              () -> named.orElseGet(() -> DistantProxy.in(around.topology().get())));
      proxy = metrics.metered(Objects.requireNonNull(membership).withSchemas(distant));
    }
  }

  private StorageNode storageNode(Surroundings around, Storage storage, Colleagues colleagues) {
    ResultSender remote = resources.add(new FhdwpResultSender(transport, around.tls()));
    var local =
        new LocalStorageNode(
            around.self().name(),
            storage.store(),
            storage.scanner(),
            results == null ? remote : results.nearby(remote),
            storage.held());
    if (membership != null) {
      membership.adopt(storage.store().datasets());
      membership.keepRetention(local, storage.store());
    }
    metrics.gauge("hdstore.node.queries", "Queries that run on this storage node", local::queries);
    colleagues.addIndexes(local);
    return new LimitedNode(local, settings.queryMemory());
  }

  private void listen(Surroundings around, ServedRoles served) {
    ClusterTls tls = around.tls();
    boolean inCluster = casting.has(Role.CONTROLLER) || casting.has(Role.STORAGE);
    if ((inCluster || casting.has(Role.FILTER)) && membership != null) {
      var server = ports.announced(Port.CONTROL, at -> new DispatchServer(network, at, served));
      int port = ports.note("Control plane", "grpc+tls", resources.add(server).port());
      listening.putAll(
          Map.of(Listener.CONTROLLER, port, Listener.STORAGE, port, Listener.FILTER, port));
    }
    if (!inCluster && proxy == null) {
      return;
    }
    // In a cluster the proxy always asks who calls. Alone, it follows the rule of the other doors.
    boolean asks =
        membership != null || !cluster.address(Port.PROXY).getAddress().isLoopbackAddress();
    var callers =
        new Callers(
            tls,
            new Gate(
                users,
                policies,
                new ScramHasher(),
                cluster.proxyPassword().orElse(null),
                asks ? Gate.Stakes.EXPOSED : Gate.Stakes.LOCAL,
                settings.gateways()));
    var routes = new WriteRoutes(served, proxy, callers);
    var writes = ports.announced(Port.WRITES, at -> new WriteServer(transport, tls, at, routes));
    int writePort = ports.note("Writes", "fhdwp", resources.add(writes).address().getPort());
    Stream.of(Listener.PROXY_WRITES, Listener.CONTROLLER_WRITES, Listener.STORAGE_WRITES)
        .forEach(listener -> listening.put(listener, writePort));
    if (proxy != null) {
      var backend =
          new ProxyServer.Backend(
              proxy,
              caller ->
                  new Discovery(
                      writePort,
                      policies.of(caller).hidesNothing()
                          ? around.topology().get()
                          : Topology.EMPTY),
              !casting.has(Role.STORAGE));
      var server =
          ports.fixed(Port.PROXY, at -> new ProxyServer(network, tls, at, callers, backend));
      listening.put(Listener.PROXY, ports.note(Ports.PROXY, "https", resources.add(server).port()));
    }
  }

  private Proxy distantProxy(ProxyLogin login, Supplier<URI> whereabouts) {
    WriteClients writes = resources.add(new WriteClients(transport, login.tls()));
    DistantProxy distant =
        resources.add(
            new DistantProxy(
                whereabouts, url -> new ProxyClient(network, url, login, writes::toProxy)));
    facts.put("proxy", () -> state(distant.isConnected()));
    return distant;
  }

  /** A host whose route tells which of this machine's addresses the storage nodes can reach. */
  private String towardTheNodes() {
    return cluster
        .endpoint(ClusterSettings.PROXY_ENDPOINT)
        .map(URI::getHost)
        .orElseGet(cluster::host);
  }

  private Map<String, String> facts() {
    Map<String, String> now = new LinkedHashMap<>();
    facts.forEach((name, value) -> now.put(name, value.get()));
    return now;
  }

  private static String state(boolean connected) {
    return connected ? "connected" : "unreachable";
  }
}
