package io.hdstore.adapters.proxy.grpc;

import io.hdstore.adapters.proxy.Network;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.interchange.tls.ClusterTls;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** A client for each member that a process has called, which is replaced when the member moves. */
public final class DispatchClients implements AutoCloseable {
  private final Network network;
  private final ClusterTls tls;
  private final Writes writes;
  private final Map<Key, DispatchClient> clients = new HashMap<>();

  /** The data plane, which another adapter has. */
  public interface Writes {
    Write begin(Member member, Role role, WriteRequest request);
  }

  private record Key(String member, Role role) {}

  public DispatchClients(Network network, ClusterTls tls, Writes writes) {
    this.network = network;
    this.tls = tls;
    this.writes = writes;
  }

  public synchronized DispatchClient to(Member member, Role role) {
    Key key = new Key(member.name(), role);
    DispatchClient known = clients.get(key);
    if (known != null && known.member().equals(member)) {
      return known;
    }
    if (known != null) {
      known.close();
    }
    var client =
        new DispatchClient(
            network, tls, member, role, request -> writes.begin(member, role, request));
    clients.put(key, client);
    return client;
  }

  /** The cluster's controller, or while it has none, one that fails by the cluster's name. */
  public DispatchClient controller(Topology topology, String cluster) {
    return to(
        topology
            .controller(cluster)
            .orElseGet(() -> new Member(cluster, Set.of(Role.CONTROLLER), cluster, "", Map.of())),
        Role.CONTROLLER);
  }

  /** Every cluster's controller, in the order that they joined. */
  public List<Controller> controllers(Topology topology) {
    return topology.clusters().stream()
        .<Controller>map(name -> controller(topology, name))
        .toList();
  }

  @Override
  public synchronized void close() {
    clients.values().forEach(DispatchClient::close);
  }
}
