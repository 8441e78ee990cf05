package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.springframework.shell.core.command.CommandOption;

/** A command that changes the dataset which its first argument names. */
abstract class ChangeCommand extends HdCommand {
  static final CommandOption DRY_RUN =
      flag("dry-run", "Says what would be deleted, and does nothing");
  static final CommandOption YES = flag("yes", "Does not ask first");

  ChangeCommand(
      Environment environment,
      String name,
      String usage,
      String description,
      String example,
      CommandOption... options) {
    super(
        environment,
        name,
        usage,
        description,
        example,
        Stream.concat(Stream.of(options), Stream.of(Targets.DATA, Targets.URL))
            .toArray(CommandOption[]::new));
  }

  abstract void change(Invocation invocation, Target target, Schema dataset) throws IOException;

  /** Whether words may follow the dataset. */
  boolean takesMoreArguments() {
    return false;
  }

  @Override
  final void run(Invocation invocation) throws IOException, InterruptedException {
    List<String> arguments = invocation.arguments();
    if (arguments.isEmpty() || (arguments.size() > 1 && !takesMoreArguments())) {
      throw new UsageException(getName() + " needs one dataset");
    }
    String id = arguments.getFirst();
    try (Target target = targets.open(invocation)) {
      change(invocation, target, target.dataset(id));
    }
  }

  /**
   * Makes a change that deletes records, once the user has agreed. It returns false for a dry run.
   *
   * @param question what a terminal asks, after it has said what would be deleted
   */
  final boolean destroy(Invocation invocation, Target target, DatasetChange change, String question)
      throws IOException {
    boolean dry = invocation.option(DRY_RUN).isPresent();
    if (dry || invocation.option(YES).isEmpty()) {
      ChangeReport report = target.change(new DatasetChange.DryRun(change));
      String effect =
          "would delete %s of %s (about %s), and keep %s"
              .formatted(
                  Amounts.records(report.deletedRecords()),
                  change.datasetId(),
                  Amounts.size(report.deletedBytes()),
                  WholeNumbers.show(report.keptRecords()));
      if (dry) {
        streams.result("This " + effect);
        return false;
      }
      new Consent(streams, stop).require("This " + effect, question);
    }
    ChangeReport report = target.change(change);
    streams.result(
        "Deleted %s of %s (%s), and kept %s"
            .formatted(
                Amounts.records(report.deletedRecords()),
                change.datasetId(),
                Amounts.size(report.deletedBytes()),
                WholeNumbers.show(report.keptRecords())));
    return true;
  }
}
