package io.hdstore.bootstrap.command;

import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.answer.TerminalText;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore load}. */
public final class LoadCommand extends HdCommand {
  private static final List<FileFormat> FORMATS = List.of(FileFormat.values());
  private static final CommandOption SCHEMA =
      option("schema", "The schema file for a new dataset (inferred from the first file)");
  private static final CommandOption TIME_FIELD =
      option("time-field", "The time index of an inferred schema (found in the data)");
  private static final CommandOption FORMAT =
      option("format", Invocation.names(FORMATS) + " (told from each file)");

  private static final CommandOption LOOKUP =
      flag("lookup", "Makes a new dataset a lookup table, with no time. It takes no value");

  private final Targets targets;
  private final Streams streams;
  private final Stop stop;

  public LoadCommand(Targets targets, Streams streams, Stop stop) {
    super(
        "load",
        "DATASET PATH...",
        "Loads files or folders, and creates the dataset if it is missing",
        "hdstore load ipflow flows.csv.gz archive/",
        SCHEMA,
        TIME_FIELD,
        FORMAT,
        LOOKUP,
        Targets.DATA,
        Targets.URL);
    this.targets = targets;
    this.streams = streams;
    this.stop = stop;
  }

  @Override
  void run(Invocation invocation) throws IOException, InterruptedException {
    List<String> arguments = invocation.arguments();
    if (arguments.size() < 2) {
      throw new UsageException("load needs a dataset and at least one file or folder");
    }
    String dataset = arguments.getFirst();
    FileFormat format = invocation.choice(FORMAT, FORMATS).orElse(null);
    Schema schema = invocation.option(SCHEMA).map(file -> schema(file, dataset)).orElse(null);
    String timeField = invocation.option(TIME_FIELD).orElse(null);
    boolean isLookup = invocation.option(LOOKUP).isPresent();
    if (isLookup && timeField != null) {
      throw new UsageException("A lookup table has no --time-field");
    }

    // Pipes are drained first: the command that feeds one may be holding the data folder.
    try (Inputs inputs = new Inputs(streams.in(), stop)) {
      List<Inputs.Input> files = inputs.open(arguments.subList(1, arguments.size()));
      if (isLookup && files.size() > 1) {
        throw new UsageException("A lookup table is loaded from one file, so join these first");
      }
      Loader.Repeat repeat =
          isLookup ? new Loader.Repeat.Replace() : new Loader.Repeat.ByContent(files.size() > 1);
      try (Target target = targets.open(invocation)) {
        for (Inputs.Input file : files) {
          load(
              target,
              new Loader.Request(
                  dataset, file.path(), file.name(), format, schema, timeField, repeat));
        }
      }
    }
  }

  private void load(Target target, Loader.Request request) throws IOException {
    stop.check();
    Loader.Outcome outcome;
    try (LoadProgress progress = new LoadProgress(request.name(), streams, stop)) {
      outcome = target.load(request, progress);
    }
    String dataset = outcome.schema().id();
    if (outcome.inferred()) {
      streams.result("Created " + dataset + " with this inferred schema:");
      streams.result(SchemaJson.write(outcome.schema()).strip());
    }
    String name = TerminalText.escape(request.name());
    outcome.notices().forEach(notice -> streams.notice(name + ": " + notice));
    if (outcome.duplicate()) {
      streams.notice(name + " is already loaded into " + dataset + ", so nothing was added");
    } else {
      String records = outcome.records() == 1 ? " record" : " records";
      streams.result(
          "Loaded "
              + WholeNumbers.show(outcome.records())
              + records
              + " from "
              + name
              + " into "
              + dataset
              + (outcome.schema().isLookup() ? ", in place of any earlier ones" : ""));
    }
  }

  static Schema schema(String file, String dataset) {
    String text = Documents.read(Path.of(file));
    List<Schema> schemas;
    try {
      schemas = SchemaJson.readAll(text);
    } catch (HdException e) {
      throw new HdException(e.code(), file + ": " + e.getMessage(), e);
    }
    return schemas.stream()
        .filter(schema -> schemas.size() == 1 || schema.id().equalsIgnoreCase(dataset))
        .findFirst()
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.INVALID_SCHEMA, file + " has no dataset \"" + dataset + "\""));
  }
}
