package io.hdstore.bootstrap.command;

import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.WindowClause;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.StatisticsChoice;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore stats}. */
final class StatsCommand extends HdCommand {
  private static final int USUAL_TOP = 20;
  private static final CommandOption FROM = option("from", "The first time to count (no limit)");
  private static final CommandOption BEFORE =
      option("before", "The first time to leave out (no limit)");
  private static final CommandOption MEASURE =
      option("measure", "A field of numbers (each that has statistics)");
  private static final CommandOption BY =
      option("by", "A field for whose values to list it (each that it has statistics by)");
  private static final CommandOption VALUE =
      option("value", "With --by: count only the records with this value");
  private static final CommandOption TOP =
      option("top", "How many of the commonest values to list (" + USUAL_TOP + ")");

  StatsCommand(Environment environment) {
    super(
        environment,
        "stats",
        "DATASET",
        "Shows percentiles and histograms from a dataset's statistics",
        "hdstore stats trace --measure dur --by name --from '2026-09-06 12:00'",
        FROM,
        BEFORE,
        MEASURE,
        BY,
        VALUE,
        TOP,
        Targets.DATA,
        Targets.URL);
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    if (invocation.arguments().size() != 1) {
      throw new UsageException("stats needs one dataset");
    }
    Optional<String> value = invocation.option(VALUE);
    if (value.isPresent() && invocation.option(BY).isEmpty()) {
      throw new UsageException("--value needs --by, which names its field");
    }
    int top = top(invocation);
    try (Target target = targets.open(invocation)) {
      Schema dataset = target.dataset(invocation.arguments().getFirst());
      List<Field> measures = measures(invocation, dataset);
      Optional<Field> by = invocation.option(BY).map(name -> field(dataset, name));
      String source =
          Quote.name(dataset.id())
              + WindowClause.of(dataset, TimeOptions.window(invocation, dataset, FROM, BEFORE))
              + value
                  .map(text -> " AND " + Quote.name(by.orElseThrow()) + " = " + Quote.string(text))
                  .orElse("");
      StatsReport report = new StatsReport(target, source, streams);
      for (Field measure : measures) {
        if (report.showOverall(measure) && value.isEmpty()) {
          for (Field each : by.map(List::of).orElseGet(() -> keptBy(measure, dataset))) {
            report.showBy(measure, each, top);
          }
        }
      }
      Field time = dataset.timeField();
      if (time != null) {
        report.showTimeline(time);
      }
      if (report.hasReadBlocks()) {
        streams.notice(
            "A block is read if the window cuts it or it lacks these statistics, so every figure"
                + " covers just the window. \"hdstore index\" chooses and builds statistics");
      }
    }
  }

  private static int top(Invocation invocation) {
    String text = invocation.option(TOP).orElse(Integer.toString(USUAL_TOP));
    if (!text.matches("[1-9][0-9]{0,4}")) {
      throw invocation.bad(TOP, "1 to 99999");
    }
    return Integer.parseInt(text);
  }

  private static List<Field> measures(Invocation invocation, Schema dataset) {
    Optional<Field> named = invocation.option(MEASURE).map(name -> field(dataset, name));
    if (named.isPresent() && !named.get().sqlType().isNumber()) {
      throw invocation.bad(MEASURE, "a field of numbers");
    }
    List<StatisticsChoice> choices = dataset.indexes().statistics();
    if (named.isEmpty() && choices.isEmpty()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          ("%s keeps no statistics. Choose some with \"hdstore index %s --statistics MEASURE:BY\","
                  + " or name a field with --measure to have its records read")
              .formatted(dataset.id(), dataset.id()));
    }
    return named
        .map(List::of)
        .orElseGet(() -> choices.stream().map(each -> each.measureIn(dataset)).distinct().toList());
  }

  private static List<Field> keptBy(Field measure, Schema dataset) {
    return dataset.indexes().statistics().stream()
        .filter(choice -> choice.by() != null && choice.measureIn(dataset).equals(measure))
        .map(choice -> Objects.requireNonNull(choice.byIn(dataset)))
        .toList();
  }

  private static Field field(Schema dataset, String name) {
    return dataset
        .field(name)
        .orElseThrow(
            () -> new UsageException(dataset.id() + " has no field named \"" + name + "\""));
  }
}
