package io.hdstore.bootstrap.command;

import io.hdstore.bootstrap.console.Grid;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.util.Comparator;

/** {@code hdstore datasets}. */
final class DatasetsCommand extends HdCommand {
  DatasetsCommand(Environment environment) {
    super(
        environment,
        "datasets",
        "",
        "Lists the datasets",
        "hdstore datasets --data /var/lib/hdstore",
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    Grid grid = Grid.of("dataset", "fields", "time index", "name");
    try (Target target = targets.open(invocation)) {
      target.datasets().stream()
          .sorted(Comparator.comparing(Schema::id))
          .forEach(each -> grid.add(each.id(), each.shownFields().size(), time(each), each.name()));
    }
    streams.list(grid, "There are no datasets. Add one with load");
  }

  private static String time(Schema dataset) {
    Field time = dataset.timeField();
    return dataset.isLookup() ? "(lookup table)" : time == null ? "" : time.name();
  }
}
