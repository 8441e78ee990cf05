package io.hdstore.bootstrap.command;

import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.StatisticsChoice;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.CommandOption;

/** Index settings as they are typed, and shown. */
record IndexOptions(Invocation invocation) {
  static final CommandOption COLUMNS =
      HdCommand.option("columns", "The fields to index: a list, all or none (unchanged)");
  static final CommandOption RATE =
      HdCommand.option("fp-rate", "The false-positive rate of Bloom filters (unchanged)");
  static final CommandOption CAP =
      HdCommand.option("counts-cap", "The most bytes of value counts for a column (unchanged)");
  static final CommandOption STATISTICS =
      HdCommand.option("statistics", "A list of MEASURE or MEASURE:BY, or none (unchanged)");
  static final CommandOption SCHEMA =
      HdCommand.option("schema", "A schema file to take the index settings from");
  static final CommandOption FORCE = HdCommand.flag("force", "Builds everything again");

  private static final String ALL = "all";
  private static final String NONE = "none";

  boolean changeSettings() {
    return Stream.of(COLUMNS, RATE, CAP, STATISTICS, SCHEMA).anyMatch(this::has);
  }

  boolean has(CommandOption option) {
    return invocation.option(option).isPresent();
  }

  IndexSettings appliedTo(IndexSettings now, String datasetId) {
    IndexSettings base =
        invocation
            .option(SCHEMA)
            .map(file -> LoadCommand.schema(file, datasetId).indexes())
            .orElse(now);
    return new IndexSettings(
        has(COLUMNS) ? columns() : base.columns(),
        invocation.option(RATE).map(this::rate).orElse(base.falsePositiveRate()),
        invocation.option(CAP).map(this::bytes).orElse(base.valueCountsCap()),
        has(STATISTICS) ? statistics() : base.statistics(),
        now.edition() + (has(FORCE) ? 1 : 0));
  }

  /** The options that give these settings. */
  static String show(IndexSettings settings) {
    List<String> columns = settings.columns();
    return "--columns %s --fp-rate %s --counts-cap %d --statistics %s"
        .formatted(
            columns == null ? ALL : list(columns),
            settings.falsePositiveRate(),
            settings.valueCountsCap(),
            list(
                settings.statistics().stream()
                    .map(each -> each.measure() + (each.by() == null ? "" : ":" + each.by()))
                    .toList()));
  }

  private static String list(List<String> items) {
    return items.isEmpty() ? NONE : String.join(",", items);
  }

  private @Nullable List<String> columns() {
    List<String> names = items(COLUMNS);
    return names.equals(List.of(ALL)) ? null : names;
  }

  private List<StatisticsChoice> statistics() {
    List<StatisticsChoice> choices = new ArrayList<>();
    for (String item : items(STATISTICS)) {
      String[] names = item.split(":", 2);
      choices.add(
          new StatisticsChoice(names[0].strip(), names.length > 1 ? names[1].strip() : null));
    }
    return choices;
  }

  private List<String> items(CommandOption option) {
    List<String> items =
        Arrays.stream(invocation.option(option).orElseThrow().split(",", -1))
            .map(String::strip)
            .toList();
    return items.equals(List.of(NONE)) ? List.of() : items;
  }

  private int bytes(String text) {
    if (!text.matches("\\d{1,9}")) {
      throw invocation.bad(CAP, "a number of bytes up to " + IndexSettings.MAX_VALUE_COUNTS_CAP);
    }
    return Integer.parseInt(text);
  }

  private double rate(String text) {
    try {
      return new BigDecimal(text).doubleValue();
    } catch (NumberFormatException e) {
      throw invocation.bad(RATE, "a number such as 0.001");
    }
  }
}
