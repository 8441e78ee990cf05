package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Grid;
import java.io.IOException;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** {@code hdstore nodes}. */
final class NodesCommand extends HdCommand {
  NodesCommand(Environment environment) {
    super(
        environment,
        "nodes",
        "",
        "Lists the processes of a service or its cluster",
        "hdstore nodes --url http://127.0.0.1:8081",
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException {
    Grid grid = Grid.of("node", "roles", "cluster", "host", "ports");
    for (JsonNode node : targets.client(invocation).ask("GET", "/v1/nodes").path("nodes")) {
      grid.add(
          node.path("name").asString() + (node.path("revoked").asBoolean() ? " (revoked)" : ""),
          node.path("roles")
              .valueStream()
              .map(JsonNode::asString)
              .collect(Collectors.joining(", ")),
          node.path("cluster").asString(),
          node.path("host").asString(),
          node.path("ports")
              .propertyStream()
              .map(port -> port.getKey() + " " + port.getValue())
              .collect(Collectors.joining(", ")));
    }
    streams.list(grid, "No node has joined");
  }
}
