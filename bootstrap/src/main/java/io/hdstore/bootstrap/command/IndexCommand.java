package io.hdstore.bootstrap.command;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dataset.IndexReport;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import java.io.IOException;
import java.util.List;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore index}. */
final class IndexCommand extends HdCommand {
  private static final CommandOption DRY_RUN =
      flag("dry-run", "Shows what is current and what needs work, and does nothing");
  private static final CommandOption NO_BUILD =
      flag("no-build", "Changes the settings, and leaves stored records for later");

  IndexCommand(Environment environment) {
    super(
        environment,
        "index",
        "[DATASET]",
        "Shows and changes index settings, and builds what is missing",
        "hdstore index ipflow --fp-rate 0.001 --statistics bytes:proto",
        IndexOptions.COLUMNS,
        IndexOptions.RATE,
        IndexOptions.CAP,
        IndexOptions.STATISTICS,
        IndexOptions.SCHEMA,
        IndexOptions.FORCE,
        NO_BUILD,
        DRY_RUN,
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    List<String> arguments = invocation.arguments();
    IndexOptions options = new IndexOptions(invocation);
    if (arguments.size() > 1 || (arguments.isEmpty() && options.changeSettings())) {
      throw new UsageException("index takes one dataset, and needs it to change settings");
    }
    try (Target target = targets.open(invocation)) {
      List<Schema> datasets =
          arguments.isEmpty() ? target.datasets() : List.of(target.dataset(arguments.getFirst()));
      if (datasets.isEmpty()) {
        streams.tell("There are no datasets");
      }
      for (Schema dataset : datasets) {
        index(target, dataset, options);
      }
    }
  }

  private void index(Target target, Schema dataset, IndexOptions options) throws IOException {
    String id = dataset.id();
    IndexSettings wanted = dataset.withIndexes(options.appliedTo(dataset.indexes(), id)).indexes();
    boolean dry = options.has(DRY_RUN);
    var change = new DatasetChange.SetIndexes(id, wanted);
    boolean asked = options.changeSettings() || options.has(IndexOptions.FORCE);
    ChangeReport answer = target.change(asked && !dry ? change : new DatasetChange.DryRun(change));
    IndexReport report = answer.indexes();
    streams.result(
        "%s %s the settings %016x: %s"
            .formatted(
                id, asked && dry ? "would have" : "has", wanted.hash(), IndexOptions.show(wanted)));
    if (report.equals(IndexReport.NONE)) {
      streams.result(
          "  It has no segment yet, and "
              + Amounts.records(answer.keptRecords())
              + " in the write log");
      return;
    }
    if (report.staleSegments() > 0 && !dry && !options.has(NO_BUILD)) {
      report = build(target, id, report);
    }
    streams.result("  " + standing(report));
  }

  /** Each step is committed, so whatever stops this, the next run goes on from there. */
  private IndexReport build(Target target, String id, IndexReport first) throws IOException {
    IndexReport.Work work = IndexReport.Work.NONE;
    IndexReport report = first;
    do {
      streams.tell("  " + standing(report));
      stop.check();
      report = target.change(new DatasetChange.BuildIndexes(id)).indexes();
      work = work.plus(report.work());
    } while (report.staleSegments() > 0);
    streams.result(
        "  Indexed %s: built %s, and copied %s"
            .formatted(
                count(work.segments(), "segment"),
                count(work.builtChunks(), "chunk"),
                WholeNumbers.show(work.copiedChunks())));
    return report;
  }

  private static String standing(IndexReport report) {
    long stale = report.staleSegments();
    return "Current: %s. In need of work: %s. Indexes take %s"
        .formatted(
            count(report.currentSegments(), "segment"),
            stale == 0
                ? "none"
                : count(stale, "segment") + " with " + Amounts.records(report.staleRecords()),
            Amounts.size(report.bytes()));
  }

  private static String count(long number, String thing) {
    return WholeNumbers.show(number) + " " + thing + (number == 1 ? "" : "s");
  }
}
