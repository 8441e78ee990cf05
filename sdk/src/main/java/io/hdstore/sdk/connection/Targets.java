package io.hdstore.sdk.connection;

import io.hdstore.adapters.proxy.grpc.DispatchClients;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.node.ForwardingNode;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * The controllers that a program in direct mode has chosen.
 *
 * @param moves other addresses, by cluster
 * @param only the clusters to use, or none for all
 */
record Targets(Map<String, UnaryOperator<Member>> moves, List<String> only) {
  void check(Topology topology) {
    for (String cluster : Stream.concat(moves.keySet().stream(), only.stream()).toList()) {
      if (!topology.clusters().contains(cluster)) {
        throw Connector.invalid(
            "there is no cluster \"%s\". The clusters are %s"
                .formatted(cluster, topology.clusters()));
      }
    }
  }

  List<Controller> controllers(Topology announced, DispatchClients clients) {
    Topology moved = announced;
    for (Member controller : announced.having(Role.CONTROLLER)) {
      UnaryOperator<Member> move = moves.get(controller.cluster());
      moved = move == null ? moved : moved.with(move.apply(controller));
    }
    Topology topology = moved;
    return only.isEmpty()
        ? clients.controllers(topology)
        : only.stream()
            .<Controller>map(name -> new Chosen(clients.controller(topology, name)))
            .toList();
  }

  /** A controller refuses a sender who lists the clusters and lacks one, so these list none. */
  private static final class Chosen extends ForwardingNode implements Controller {
    Chosen(Controller controller) {
      super(controller);
    }

    /** A broadcast keeps its list, as it must reach every cluster or none. */
    @Override
    public Write beginWrite(WriteRequest request) {
      return super.beginWrite(request.broadcast() ? request : request.among(Set.of()));
    }

    @Override
    public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
      return super.dispatch(request.sentTo(Set.of()), lifecycle);
    }
  }
}
