package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Grid;
import java.io.IOException;
import java.util.Locale;
import tools.jackson.databind.JsonNode;

/** {@code hdstore queries}. */
final class QueriesCommand extends HdCommand {
  QueriesCommand(Environment environment) {
    super(
        environment,
        "queries",
        "",
        "Lists the statements that a service is running",
        "hdstore queries --url http://127.0.0.1:8081",
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException {
    Grid grid = Grid.of("id", "user", "door", "seconds", "statement");
    for (JsonNode query : targets.client(invocation).ask("GET", "/v1/queries").path("queries")) {
      grid.add(
          query.path("id").asLong(),
          query.path("user").asString(),
          query.path("door").asString(),
          String.format(Locale.ROOT, "%.1f", query.path("elapsed_ms").asLong() / 1000.0),
          query.path("statement").asString().replaceAll("\\s+", " "));
    }
    streams.list(grid, "No query is running");
  }
}
