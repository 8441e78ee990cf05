package io.hdstore.bootstrap.cluster;

import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.adapters.proxy.grpc.Filtering;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.node.StorageNode;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The other roles as one role reaches them: by plain calls in this process, else by network. */
final class Colleagues {
  private final Surroundings around;
  private final DispatchClients clients;
  private final Map<Role, StorageNode> own = new EnumMap<>(Role.class);

  private volatile @Nullable FilterNode ownFilter;
  private volatile @Nullable IndexSource ownIndexes;

  Colleagues(Surroundings around, DispatchClients clients) {
    this.around = around;
    this.clients = clients;
  }

  /** Comes before anything listens. */
  void add(Role role, StorageNode local) {
    own.put(role, local);
  }

  void addFilter(FilterNode local) {
    ownFilter = local;
  }

  void addIndexes(IndexSource local) {
    ownIndexes = local;
  }

  Filtering filtering() {
    return new Filtering(ownFilter, ownIndexes, around.registry()::datasets);
  }

  /** This process's filter node, or else the first that joined. */
  FilterNode filter() {
    FilterNode local = ownFilter;
    List<Member> members = around.topology().get().having(Role.FILTER);
    return local != null
        ? local
        : members.isEmpty() ? FilterNode.NONE : clients.to(members.getFirst(), Role.FILTER);
  }

  /** The storage nodes of every cluster. */
  List<IndexSource> indexSources() {
    return around.topology().get().having(Role.STORAGE).stream()
        .map(
            member ->
                member.name().equals(around.self().name())
                    ? Objects.requireNonNull(ownIndexes)
                    : clients.to(member, Role.STORAGE))
        .toList();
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
