package io.hdstore.adapters.duckdb.sql.syntax;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/**
 * The condition that any of some addresses is in one network: {@code in_network}, or an OR of it.
 */
public record NetworkTest(List<ObjectNode> addresses, ObjectNode network) {
  /** Null for any other condition. */
  public static @Nullable NetworkTest of(ObjectNode condition) {
    List<ObjectNode> calls =
        Nodes.hasType(condition, "CONJUNCTION_OR")
            ? Nodes.list(condition, "children")
            : List.of(condition);
    List<ObjectNode> addresses = new ArrayList<>();
    Set<ObjectNode> networks = new HashSet<>();
    for (ObjectNode call : calls) {
      if (!Nodes.function(call).equals("in_network")
          || call.path("arguments").size() != 2
          || !Nodes.isPlainCall(call)) {
        return null;
      }
      addresses.add(Nodes.arguments(call).getFirst());
      ObjectNode network = Nodes.arguments(call).getLast();
      // The function makes text of it anyway.
      networks.add(
          Nodes.castType(network).equals("VARCHAR") ? Nodes.child(network, "child") : network);
    }
    return networks.size() == 1 ? new NetworkTest(addresses, networks.iterator().next()) : null;
  }
}
