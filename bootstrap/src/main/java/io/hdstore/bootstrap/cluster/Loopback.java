package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.adapters.fhdwp.results.FhdwpResultListener;
import io.hdstore.adapters.fhdwp.results.FhdwpResultSender;
import io.hdstore.adapters.fhdwp.results.ReturnRoute;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.grpc.DispatchClient;
import io.hdstore.adapters.proxy.grpc.DispatchServer;
import io.hdstore.adapters.proxy.grpc.ServedRoles;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Store;
import io.hdstore.bootstrap.service.Resources;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Two storage nodes over one scratch store, which this process reaches through its own loopback
 * sockets and under an authority of their own. A member warms up on them, since most of a small
 * query's time in a cluster is spent in the network's code.
 */
public final class Loopback implements AutoCloseable {
  private static final String CLUSTER = LocalRegistry.NAME;

  private final Resources resources = new Resources();
  private final Network network = resources.add(new Network());
  private final Transport transport = resources.add(new Transport());
  private final Authority authority = Authority.create(Instant.now());
  private final ClusterTls front = authority.member("front", CLUSTER, Role.CONTROLLER);
  private final Proxy proxy;
  private final ResultListener results;

  public Loopback(Store store, Scanner scanner) {
    try {
      results = resources.add(new FhdwpResultListener(transport, front, ReturnRoute.loopback(0)));
      List<StorageNode> nodes = List.of(node("one", store, scanner), node("two", store, scanner));
      Registry registry = new LocalRegistry(store);
      List<Controller> controllers = List.of(new LocalController(CLUSTER, registry, () -> nodes));
      proxy = new LocalProxy(registry, () -> controllers);
    } catch (RuntimeException e) {
      resources.close();
      throw e;
    }
  }

  public Proxy proxy() {
    return proxy;
  }

  public ResultListener results() {
    return results;
  }

  @Override
  public void close() {
    resources.close();
  }

  private StorageNode node(String name, Store store, Scanner scanner) {
    ClusterTls tls = authority.member(name, CLUSTER, Role.STORAGE);
    ResultSender sender = resources.add(new FhdwpResultSender(transport, tls));
    StorageNode node = new LocalStorageNode(name, store, scanner, sender);
    InetAddress host = InetAddress.getLoopbackAddress();
    var served = new ServedRoles(tls, Map.of(Role.STORAGE, node));
    int port =
        resources.add(new DispatchServer(network, new InetSocketAddress(host, 0), served)).port();
    var member =
        new Member(
            name,
            Set.of(Role.STORAGE),
            CLUSTER,
            host.getHostAddress(),
            Map.of(Listener.STORAGE, port));
    return resources.add(
        new DispatchClient(network, front, member, Role.STORAGE, node::beginWrite));
  }
}
