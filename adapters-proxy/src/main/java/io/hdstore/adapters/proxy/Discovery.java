package io.hdstore.adapters.proxy;

import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What the proxy tells a caller about the deployment.
 *
 * @param writePort where the proxy takes writes over FHDWP, on the host that the caller reached
 * @param topology the controllers and storage nodes
 */
public record Discovery(int writePort, Topology topology) {
  public ObjectNode toTree() {
    ObjectNode tree = Json.object().put("write_port", writePort);
    ArrayNode clusters = tree.putArray("clusters");
    for (String name : topology.clusters()) {
      ObjectNode cluster = clusters.addObject().put("name", name);
      topology.controller(name).ifPresent(member -> put(cluster.putObject("controller"), member));
      ArrayNode nodes = cluster.putArray("storage_nodes");
      topology.storageNodes(name).forEach(node -> nodes.add(node.name()));
    }
    return tree;
  }

  /** Its storage nodes have names and no addresses, since only their controller calls them. */
  public static Discovery read(JsonNode tree) {
    List<Member> members = new ArrayList<>();
    List<String> clusters = new ArrayList<>();
    for (JsonNode cluster : tree.required("clusters")) {
      String name = cluster.required("name").asString();
      clusters.add(name);
      cluster.optional("controller").ifPresent(node -> members.add(controller(node, name)));
      for (JsonNode node : cluster.required("storage_nodes")) {
        members.add(new Member(node.asString(), Set.of(Role.STORAGE), name, "", Map.of()));
      }
    }
    return new Discovery(tree.required("write_port").asInt(), new Topology(members, clusters));
  }

  private static void put(ObjectNode tree, Member controller) {
    tree.put("name", controller.name())
        .put("host", controller.host())
        .put("port", controller.ports().getOrDefault(Listener.CONTROLLER, 0))
        .put("write_port", controller.ports().getOrDefault(Listener.CONTROLLER_WRITES, 0));
  }

  private static Member controller(JsonNode tree, String cluster) {
    return new Member(
        tree.required("name").asString(),
        Set.of(Role.CONTROLLER),
        cluster,
        tree.required("host").asString(),
        Map.of(
            Listener.CONTROLLER,
            tree.required("port").asInt(),
            Listener.CONTROLLER_WRITES,
            tree.required("write_port").asInt()));
  }
}
