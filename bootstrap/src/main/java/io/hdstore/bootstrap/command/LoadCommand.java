package io.hdstore.bootstrap.command;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.application.follow.OnChange;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.TraceReader;
import io.hdstore.application.load.Zoning;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.answer.TerminalText;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.shell.core.command.CommandOption;

/** {@code hdstore load}. */
final class LoadCommand extends HdCommand {
  private static final List<FileFormat> FORMATS = List.of(FileFormat.values());
  private static final CommandOption SCHEMA =
      option("schema", "The schema file for a new dataset (inferred from the first file)");
  private static final CommandOption TIME_FIELD =
      option("time-field", "The time index of an inferred schema (found in the data)");
  private static final CommandOption TIME_ZONE =
      option("time-zone", "The zone of times that have none, such as Europe/Oslo (UTC)");
  private static final CommandOption FORMAT =
      option("format", Invocation.names(FORMATS) + " (told from each file)");

  private static final CommandOption LOOKUP =
      flag("lookup", "Makes a new dataset a lookup table, with no time");

  private static final CommandOption WATCH =
      flag("watch", "Keeps loading what is new, until it is stopped");
  private static final CommandOption CHANGED =
      option(
          "changed",
          "What to do with a file that has changed: report, or add the rest or all (report)");
  private static final CommandOption FINISHED =
      flag("finished", "Takes each file as complete, so that no last line is left for later");

  LoadCommand(Environment environment) {
    super(
        environment,
        "load",
        "DATASET PATH...",
        "Loads what is new in files or folders, and creates the dataset if it is missing",
        "hdstore load flows flows.csv.gz archive/",
        SCHEMA,
        TIME_FIELD,
        TIME_ZONE,
        FORMAT,
        LOOKUP,
        WATCH,
        CHANGED,
        FINISHED,
        Targets.DATA,
        Targets.URL);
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

    LoadOrder order =
        new LoadOrder(
            dataset,
            format,
            schema,
            timeField,
            zone(invocation),
            isLookup,
            invocation.choice(CHANGED, List.of(OnChange.values())).orElse(OnChange.REPORT),
            invocation.option(FINISHED).isPresent());
    List<String> paths = arguments.subList(1, arguments.size());
    try {
      if (invocation.option(WATCH).isPresent()) {
        watch(invocation, order, paths);
      } else {
        loadOnce(invocation, order, paths);
      }
    } catch (UncheckedIOException failure) {
      throw Objects.requireNonNull(failure.getCause());
    }
  }

  /**
   * Where this machine's clock is not on UTC, a tool's local times may be in either zone, since the
   * tool is often run with TZ=UTC. The zone is then left unknown.
   */
  private static @Nullable ZoneId zone(Invocation invocation) {
    boolean clockIsUtc = ZoneId.systemDefault().normalized().equals(ZoneOffset.UTC);
    try {
      return invocation
          .option(TIME_ZONE)
          .map(Zoning::zoneNamed)
          .orElse(clockIsUtc ? ZoneOffset.UTC : null);
    } catch (HdException unknown) {
      throw new UsageException(Objects.requireNonNull(unknown.getMessage()));
    }
  }

  private void loadOnce(Invocation invocation, LoadOrder order, List<String> paths)
      throws IOException, InterruptedException {
    // Pipes are drained first: the command that feeds one may be holding the data folder.
    try (Inputs inputs = new Inputs(streams.in(), stop)) {
      List<Inputs.Input> found = new ZeekFolder(order, streams).wanted(inputs.open(paths));
      List<Inputs.Input> files = order.format() == FileFormat.DFTRACER ? onlyTraces(found) : found;
      if (order.isLookup() && files.size() > 1) {
        throw new UsageException("A lookup table is loaded from one file, so join these first");
      }
      try (Target target = targets.openOrCreate(invocation, stop.newLifecycle())) {
        new SingleLoad(order, new LoadPass(order, target, files, streams, stop), streams)
            .run(files);
      }
    }
  }

  /** A job's folder also holds its logs and results. */
  private List<Inputs.Input> onlyTraces(List<Inputs.Input> files) {
    TraceReader reader = new LocalFileReader().traces();
    Map<Boolean, List<Inputs.Input>> wanted =
        files.stream()
            .collect(
                Collectors.partitioningBy(
                    file ->
                        file.kind() != Inputs.Kind.LISTED
                            || reader.recognizes(file.path(), file.name())));
    List<Inputs.Input> traces = wanted.getOrDefault(true, List.of());
    if (traces.isEmpty()) {
      return files;
    }
    wanted
        .getOrDefault(false, List.of())
        .forEach(
            file ->
                streams.notice(TerminalText.escape(file.name()) + " is no trace, and is left out"));
    return traces;
  }

  private void watch(Invocation invocation, LoadOrder order, List<String> names)
      throws InterruptedException {
    if (order.finished() || order.onChange() != OnChange.REPORT) {
      throw new UsageException(
          "--finished and --changed are for a single load, and not for --watch");
    }
    List<Path> paths = names.stream().map(Path::of).toList();
    for (Path path : paths) {
      if (path.toString().isEmpty() || !(Files.isDirectory(path) || Files.isRegularFile(path))) {
        throw new UsageException("--watch needs files or folders, and \"" + path + "\" is neither");
      }
    }
    if (order.isLookup() && (paths.size() > 1 || Files.isDirectory(paths.getFirst()))) {
      throw new UsageException("A lookup table is loaded from one file, so watch that");
    }
    // A wrong option must end the command, and not be reported as a problem that may pass.
    var _ = targets.service(invocation);
    Targets each = targets.givingEachNoticeOnce();
    new Watch(order, paths, lifecycle -> each.openOrCreate(invocation, lifecycle), streams, stop)
        .run();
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
