package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.Retention;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore retention}. */
final class RetentionCommand extends ChangeCommand {
  private static final CommandOption MAX_AGE =
      option("max-age", "Deletes records older than this, such as 90d, or off (unchanged)");
  private static final CommandOption MAX_SIZE =
      option("max-size", "Deletes the oldest beyond this size, such as 500GB, or off (unchanged)");
  private static final CommandOption APPLY =
      flag("apply", "Deletes now what the retention does not keep");

  RetentionCommand(Environment environment) {
    super(
        environment,
        "retention",
        "DATASET",
        "Shows or sets how long and how much of a dataset is kept",
        "hdstore retention ipflow --max-age 90d --max-size 500GB --dry-run",
        MAX_AGE,
        MAX_SIZE,
        APPLY,
        DRY_RUN,
        YES);
  }

  @Override
  void change(Invocation invocation, Target target, Schema dataset) throws IOException {
    String id = dataset.id();
    Optional<Long> age = amount(invocation, MAX_AGE, Amounts::parseAge, Amounts.AGE);
    Optional<Long> size = amount(invocation, MAX_SIZE, Amounts::parseSize, Amounts.SIZE);
    // Adding nothing reports on the dataset and reads no segment, so it works on a damaged one.
    ChangeReport now =
        target.change(new DatasetChange.DryRun(new DatasetChange.Extend(id, dataset)));
    Retention wanted =
        new Retention(
            age.orElse(now.retention().maxAgeSeconds()), size.orElse(now.retention().maxBytes()));
    var change = new DatasetChange.Retain(id, wanted);
    boolean dry = invocation.option(DRY_RUN).isPresent();
    if (age.isEmpty() && size.isEmpty() && invocation.option(APPLY).isEmpty() && !dry) {
      streams.result(
          "%s has %s in %s"
              .formatted(id, Amounts.records(now.keptRecords()), Amounts.size(now.keptBytes())));
    } else if (wanted.isOff() && !dry) {
      var _ = target.change(change);
    } else if (!destroy(invocation, target, change, "Keep " + limits(wanted) + " from now on?")) {
      return;
    }
    streams.result(id + " keeps " + limits(wanted));
  }

  private static Optional<Long> amount(
      Invocation invocation,
      CommandOption option,
      Function<String, Optional<Long>> parser,
      String expected) {
    return invocation
        .option(option)
        .map(text -> parser.apply(text).orElseThrow(() -> invocation.bad(option, expected)));
  }

  private static String limits(Retention retention) {
    List<String> limits = new ArrayList<>();
    if (retention.maxAgeSeconds() > 0) {
      limits.add("the last " + Amounts.age(retention.maxAgeSeconds()));
    }
    if (retention.maxBytes() > 0) {
      limits.add("at most " + Amounts.size(retention.maxBytes()));
    }
    return limits.isEmpty() ? "everything" : String.join(", and ", limits);
  }
}
