package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.grpc.DispatchClient;
import io.hdstore.adapters.proxy.grpc.DispatchServer;
import io.hdstore.adapters.proxy.grpc.Filtering;
import io.hdstore.adapters.proxy.grpc.ServedRoles;
import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.registry.Registry;
import io.hdstore.contract.Events;
import io.hdstore.contract.FilterNodeContract;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The filter node between a proxy and a storage node, with gRPC on both sides. */
class NetworkFilterNodeTest extends FilterNodeContract {
  private final Authority authority = Authority.create(Instant.now());
  private final ClusterTls proxyTls = authority.member("proxy", "", Role.PROXY);
  private final ClusterTls filterTls = authority.member("filter", "", Role.FILTER);
  private final ClusterTls nodeTls = authority.member("node", "main", Role.STORAGE);

  private final Network network = new Network(Duration.ofMinutes(10));
  private final Deque<AutoCloseable> open = new ArrayDeque<>(List.of(network));

  @Override
  protected FilterNode reach(FilterNode filterNode, Registry registry) {
    return client(
        proxyTls,
        serve(
            filterTls, "filter", Role.FILTER, new Filtering(filterNode, null, registry::datasets)));
  }

  @Override
  protected IndexSource reach(LocalStorageNode storageNode, Registry registry) {
    return client(
        filterTls,
        serve(nodeTls, "node", Role.STORAGE, new Filtering(null, storageNode, registry::datasets)));
  }

  @Test
  void onlyAFilterNodeIsGivenIndexes() {
    DispatchClient node = client(proxyTls, serve(nodeTls, "node", Role.STORAGE, Filtering.NONE));
    Events.assertFails(ErrorCode.FORBIDDEN, () -> node.indexes(Events.SCHEMA, Set.of()));
  }

  @AfterEach
  void closeSockets() throws Exception {
    while (!open.isEmpty()) {
      open.pop().close();
    }
  }

  private Member serve(ClusterTls tls, String name, Role role, Filtering filtering) {
    var server =
        new DispatchServer(
            network,
            new InetSocketAddress(InetAddress.getLoopbackAddress(), 0),
            new ServedRoles(tls, Map.of(), filtering));
    open.push(server);
    return new Member(
        name,
        Set.of(role),
        role == Role.STORAGE ? "main" : "",
        "127.0.0.1",
        Map.of(Listener.valueOf(role.name()), server.port()));
  }

  private DispatchClient client(ClusterTls tls, Member member) {
    var client =
        new DispatchClient(network, tls, member, member.roles().iterator().next(), _ -> null);
    open.push(client);
    return client;
  }
}
