package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;

/** {@code hdstore drop}. */
public final class DropCommand extends ChangeCommand {
  public DropCommand(Targets targets, Streams streams, Stop stop) {
    super(
        targets,
        streams,
        stop,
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
