package io.hdstore.bootstrap.command;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.application.follow.KnownFiles;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.load.FileFormat;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.SiblingHashes;
import io.hdstore.application.load.TraceReader;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.answer.TerminalText;
import io.hdstore.interchange.schema.SchemaJson;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One round of loading some files into a target that is open. */
final class LoadPass {
  private static final int TRACES_AT_ONCE = Math.max(2, Runtime.getRuntime().availableProcessors());

  private final LoadOrder order;
  private final Target target;
  private final Streams streams;
  private final Stop stop;
  private final boolean isOfSeveral;
  private final TraceReader traces = new LocalFileReader().traces();
  private final SiblingHashes siblings;
  private final AtomicBoolean barIsShown = new AtomicBoolean();
  private @Nullable KnownFiles known;

  /**
   * @param all the command's files, whether this pass loads them or not
   */
  LoadPass(LoadOrder order, Target target, List<Inputs.Input> all, Streams streams, Stop stop) {
    this.order = order;
    this.target = target;
    this.streams = streams;
    this.stop = stop;
    this.isOfSeveral = all.size() > 1;
    this.siblings =
        new SiblingHashes(
            traces, all.stream().map(Inputs.Input::path).toList(), ForkJoinPool.commonPool());
  }

  synchronized KnownFiles known() {
    if (known == null) {
      known =
          new KnownFiles(
              order.isLookup() ? List.of() : target.positions(order.dataset(), KnownFiles.SOURCES));
    }
    return known;
  }

  /** Runs the step for each file in turn, and for several traces at a time, until one throws. */
  void each(List<Inputs.Input> files, Consumer<Inputs.Input> step) {
    Map<Boolean, List<Inputs.Input>> areTraces =
        files.stream().collect(Collectors.partitioningBy(this::isTrace));
    areTraces.getOrDefault(false, List.of()).forEach(step);
    AtomicBoolean failed = new AtomicBoolean();
    List<CompletableFuture<Void>> loads = new ArrayList<>();
    try (ExecutorService threads = Executors.newFixedThreadPool(TRACES_AT_ONCE)) {
      for (Inputs.Input trace : areTraces.getOrDefault(true, List.of())) {
        Runnable load =
            () -> {
              try {
                if (!failed.get()) {
                  step.accept(trace);
                }
              } catch (RuntimeException failure) {
                failed.set(true);
                throw failure;
              }
            };
        loads.add(CompletableFuture.runAsync(load, threads));
      }
    }
    loads.forEach(Stop::join);
  }

  Loader.Outcome load(Inputs.Input file, Origin origin) {
    return load(file, order.format(), origin);
  }

  /** Loads the file, and prints what it added. */
  Loader.Outcome load(Inputs.Input file, @Nullable FileFormat format, Origin origin) {
    stop.check();
    Loader.Repeat repeat =
        order.isLookup()
            ? new Loader.Repeat.Replace()
            : new Loader.Repeat.ByContent(isOfSeveral, origin);
    var request =
        new Loader.Request(
                order.dataset(),
                file.path(),
                file.name(),
                format,
                order.schema(),
                order.timeField(),
                repeat)
            .withZone(order.zone());
    Loader.Outcome outcome;
    boolean hasBar = barIsShown.compareAndSet(false, true);
    try (LoadProgress progress = new LoadProgress(hasBar ? file.name() : null, streams, stop)) {
      outcome = siblings.load(request, progress, target::load);
    } finally {
      if (hasBar) {
        barIsShown.set(false);
      }
    }
    print(TerminalText.escape(file.name()), outcome);
    return outcome;
  }

  /** The message of a failure, with the ways on if it is about a file that has changed. */
  static String explain(HdException failure) {
    return failure.getMessage()
        + (failure.code() == ErrorCode.FILE_CHANGED
            ? ". Nothing was added. Load this file with --changed rest to add only the records"
                + " beyond those loaded, or with --changed all to add them all"
            : "");
  }

  private boolean isTrace(Inputs.Input file) {
    return order.format() == FileFormat.DFTRACER
        || (order.format() == null
            && Files.isRegularFile(file.path())
            && traces.recognizes(file.path(), file.name()));
  }

  private synchronized void print(String name, Loader.Outcome outcome) {
    String dataset = outcome.schema().id();
    try {
      if (outcome.inferred()) {
        streams.result("Created " + dataset + " with this inferred schema:");
        streams.result(SchemaJson.write(outcome.schema()).strip());
      }
      if (!outcome.duplicate()) {

        streams.result(
            "Loaded %s %s from %s into %s%s"
                .formatted(
                    WholeNumbers.show(outcome.records()),
                    outcome.records() == 1 ? "record" : "records",
                    name,
                    dataset,
                    outcome.schema().isLookup() ? ", in place of any earlier ones" : ""));
      }
    } catch (IOException closed) {
      throw new UncheckedIOException(closed);
    }
  }
}
