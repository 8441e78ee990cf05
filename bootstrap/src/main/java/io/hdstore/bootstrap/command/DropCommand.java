package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;

/** {@code hdstore drop}. */
final class DropCommand extends ChangeCommand {
  DropCommand(Environment environment) {
    super(
        environment,
        "drop",
        "DATASET",
        "Deletes a dataset with all its records",
        "hdstore drop scratch --yes",
        DRY_RUN,
        YES);
  }

  @Override
  void change(Invocation invocation, Target target, Schema dataset) throws IOException {
    String id = dataset.id();
    if (destroy(invocation, target, new DatasetChange.Drop(id), "Drop " + id + "?")) {
      streams.result("Dropped " + id);
    }
  }
}
