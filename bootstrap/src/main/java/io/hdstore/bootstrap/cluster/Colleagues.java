package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.node.StorageNode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** The other roles as one role reaches them: by plain calls in this process, else by network. */
final class Colleagues {
  private final Surroundings around;
  private final DispatchClients clients;
  private final Map<Role, StorageNode> own = new EnumMap<>(Role.class);

  Colleagues(Surroundings around, DispatchClients clients) {
    this.around = around;
    this.clients = clients;
  }

  /** Comes before anything listens. */
  void add(Role role, StorageNode local) {
    own.put(role, local);
  }

  Map<Role, StorageNode> own() {
    return own;
  }

  /** Those of this process's storage cluster. */
  List<StorageNode> nodes() {
    Peer self = around.self();
    return around.topology().get().storageNodes(self.cluster()).stream()
        .map(
            member ->
                member.name().equals(self.name())
                    ? Objects.requireNonNull(own.get(Role.STORAGE))
                    : clients.to(member, Role.STORAGE))
        .toList();
  }

  List<Controller> controllers() {
    Topology topology = around.topology().get();
    return topology.clusters().stream()
        .map(
            cluster ->
                own.get(Role.CONTROLLER) instanceof Controller local && local.name().equals(cluster)
                    ? local
                    : clients.controller(topology, cluster))
        .toList();
  }
}
