package io.hdstore.bootstrap.cluster;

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
import io.hdstore.adapters.proxy.grpc.DispatchClient;
import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.adapters.proxy.grpc.DispatchServer;
import io.hdstore.adapters.proxy.grpc.ServedRoles;
import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.adapters.storage.WatchedStore;
import io.hdstore.application.access.Gate;
import io.hdstore.application.access.Gateways;
import io.hdstore.application.access.MemoryUserStore;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Scanner;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.access.ScramHasher;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;

/** A door, a proxy, a controller and a storage node in this process, with sockets between them. */
@SuppressWarnings("TimeInStaticInitializer")
final class Chain implements AutoCloseable {
  static final String PASSWORD = "open sesame";
  static final Authority AUTHORITY = Authority.create(Instant.now());
  private static final String CLUSTER = LocalRegistry.NAME;
  private static final InetSocketAddress FREE =
      new InetSocketAddress(InetAddress.getLoopbackAddress(), 0);

  final Network network = new Network(Duration.ofSeconds(10));
  final Transport transport = new Transport();
  final ClusterTls nodeTls = AUTHORITY.member("node-1", CLUSTER, Role.STORAGE);
  final ClusterTls controllerTls = AUTHORITY.member("controller-1", CLUSTER, Role.CONTROLLER);
  final ClusterTls proxyTls = AUTHORITY.member("proxy-1", "", Role.PROXY);
  final ClusterTls doorTls = AUTHORITY.member("door-1", "", Role.SQL);
  final FhdwpResultListener listener =
      new FhdwpResultListener(transport, doorTls, ReturnRoute.loopback(0));

  /** The queries that reached the node, and who the proxy took their callers for. */
  final List<QueryLifecycle> queries = new CopyOnWriteArrayList<>();

  final List<Identity> callers = new CopyOnWriteArrayList<>();
  final WatchedStore store;
  final Member nodeMember;
  final Member controllerMember;
  final DispatchClient node;
  final DispatchClient controller;
  final ProxyClient proxy;
  final URI url;

  private final Deque<AutoCloseable> open = new ArrayDeque<>();
  private final ServedRoles nodeRoles;
  private final Gate gate =
      new Gate(
          new MemoryUserStore(),
          Map::of,
          new ScramHasher(),
          PASSWORD,
          Gate.Stakes.EXPOSED,
          Gateways.NONE);
  private DispatchServer nodeServer;

  Chain(Path folder) {
    store = new WatchedStore(folder);
    var scanner = new Scanner(Runnable::run, 1, System::nanoTime);
    var sender = new FhdwpResultSender(transport, nodeTls);
    ResultSender watched =
        (query, name, lifecycle) -> {
          queries.add(lifecycle);
          return sender.connect(query, name, lifecycle);
        };
    nodeRoles =
        new ServedRoles(
            nodeTls, Map.of(Role.STORAGE, new LocalStorageNode("node-1", store, scanner, watched)));
    nodeServer = new DispatchServer(network, FREE, nodeRoles);
    nodeMember =
        new Member(
            "node-1",
            Set.of(Role.STORAGE),
            CLUSTER,
            "127.0.0.1",
            Map.of(
                Listener.STORAGE,
                nodeServer.port(),
                Listener.STORAGE_WRITES,
                writes(nodeTls, nodeRoles, null)));
    node = client(network, controllerTls, nodeMember, Role.STORAGE);

    Registry registry = new LocalRegistry(store);
    var controlling =
        new ServedRoles(
            controllerTls,
            Map.of(Role.CONTROLLER, new LocalController(CLUSTER, registry, () -> List.of(node))));
    controllerMember =
        new Member(
            "controller-1",
            Set.of(Role.CONTROLLER),
            CLUSTER,
            "127.0.0.1",
            Map.of(
                Listener.CONTROLLER,
                keep(new DispatchServer(network, FREE, controlling)).port(),
                Listener.CONTROLLER_WRITES,
                writes(controllerTls, controlling, null)));
    controller = client(network, proxyTls, controllerMember, Role.CONTROLLER);

    Proxy local = noting(new LocalProxy(registry, () -> List.of(controller)));
    var discovery =
        new Discovery(
            writes(proxyTls, new ServedRoles(proxyTls, Map.of()), local),
            Topology.of(controllerMember, nodeMember));
    var backend = new ProxyServer.Backend(local, _ -> discovery, /* relays= */ true);
    int port =
        keep(new ProxyServer(network, proxyTls, FREE, new Callers(proxyTls, gate), backend)).port();
    url = URI.create("https://127.0.0.1:" + port);
    proxy = client(network, ProxyLogin.asMember(doorTls));
  }

  DispatchClient client(Network through, ClusterTls own, Member member, Role role) {
    return keep(new DispatchClients(through, own, new WriteClients(transport, own)::toMember))
        .to(member, role);
  }

  ProxyClient client(Network through, ProxyLogin login) {
    return new ProxyClient(through, url, login, new WriteClients(transport, login.tls())::toProxy);
  }

  void stopNode() {
    nodeServer.close();
  }

  void startNode(Network on) {
    var address =
        new InetSocketAddress(InetAddress.getLoopbackAddress(), nodeMember.port(Listener.STORAGE));
    nodeServer = new DispatchServer(on, address, nodeRoles);
  }

  @Override
  public void close() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
    stopNode();
    transport.close();
    network.close();
    store.close();
  }

  private int writes(ClusterTls tls, ServedRoles roles, Proxy served) {
    var routes = new WriteRoutes(roles, served, new Callers(tls, gate));
    return keep(new WriteServer(transport, tls, FREE, routes)).address().getPort();
  }

  private Proxy noting(Proxy inner) {
    return (Proxy)
        java.lang.reflect.Proxy.newProxyInstance(
            Proxy.class.getClassLoader(),
            new Class<?>[] {Proxy.class},
            (_, method, arguments) -> {
              callers.add((Identity) arguments[0]);
              try {
                return method.invoke(inner, arguments);
              } catch (java.lang.reflect.InvocationTargetException failure) {
                throw failure.getCause();
              }
            });
  }

  private <T extends AutoCloseable> T keep(T resource) {
    open.push(resource);
    return resource;
  }
}
