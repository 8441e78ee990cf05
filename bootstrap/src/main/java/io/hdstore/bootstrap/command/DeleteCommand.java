package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import java.io.IOException;
import java.util.Objects;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore delete}. */
final class DeleteCommand extends ChangeCommand {
  private static final CommandOption FROM = option("from", "The first time to delete (no limit)");
  private static final CommandOption BEFORE = option("before", "The first time to keep (no limit)");
  private static final CommandOption BATCH =
      option("batch", "In place of times: a value of the batch ID field");

  DeleteCommand(Environment environment) {
    super(
        environment,
        "delete",
        "DATASET",
        "Deletes the records of a time range",
        "hdstore delete ipflow --from 2026-09-06 --before '2026-09-06 12:30'",
        FROM,
        BEFORE,
        BATCH,
        DRY_RUN,
        YES);
  }

  @Override
  void change(Invocation invocation, Target target, Schema dataset) throws IOException {
    boolean byTime = invocation.option(FROM).isPresent() || invocation.option(BEFORE).isPresent();
    if (byTime == invocation.option(BATCH).isPresent()) {
      throw new UsageException("delete needs --from, --before or both, or else --batch");
    }
    Field field = byTime ? dataset.timeField() : dataset.batchField();
    if (field == null) {
      throw new UsageException(dataset.id() + " has no time index. Use --batch");
    }
    Range range =
        byTime
            ? TimeOptions.window(invocation, dataset, FROM, BEFORE)
            : Batches.holding(
                dataset, Objects.requireNonNull(TimeOptions.value(invocation, BATCH, field)));
    var change = new DatasetChange.DeleteRange(dataset.id(), field.name(), range);
    var _ = destroy(invocation, target, change, "Delete them?");
  }
}
