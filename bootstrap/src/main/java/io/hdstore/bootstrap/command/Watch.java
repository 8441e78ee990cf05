package io.hdstore.bootstrap.command;

import io.hdstore.adapters.duckdb.files.LocalFileReader;
import io.hdstore.application.load.Loader;
import io.hdstore.application.load.Refusal;
import io.hdstore.bootstrap.follow.Endings;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.answer.TerminalText;
import io.hdstore.interchange.file.FileFaults;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code load --watch}. It has the target open only while a file has something new. */
final class Watch {
  private static final Duration BETWEEN_LOOKS = Duration.ofMillis(500);

  /** How long a problem must last to be reported. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final String TARGET = "the target";

  /** What is no fault of a file, and would meet the next one too. */
  private static final Set<ErrorCode> OF_THE_TARGET =
      EnumSet.of(
          ErrorCode.UPSTREAM_UNAVAILABLE,
          ErrorCode.FOLDER_IN_USE,
          ErrorCode.DISK_FULL,
          ErrorCode.UNAUTHENTICATED,
          ErrorCode.QUERY_CANCELLED);

  private final LoadOrder order;
  private final List<Path> paths;
  private final Opener opener;
  private final Streams streams;
  private final Stop stop;
  private final Complaints complaints;
  private final ZeekFolder zeek;
  private final Endings endings = new Endings(WatchedFile.PAUSE);
  private final Map<Inputs.Input, WatchedFile> files = new HashMap<>();
  private volatile QueryLifecycle round = new QueryLifecycle();

  interface Opener {
    Target open(QueryLifecycle lifecycle) throws InterruptedException;
  }

  Watch(LoadOrder order, List<Path> paths, Opener opener, Streams streams, Stop stop) {
    this.order = order;
    this.paths = paths;
    this.opener = opener;
    this.streams = streams;
    this.stop = stop;
    this.complaints = new Complaints(streams);
    this.zeek = new ZeekFolder(order, streams);
  }

  static boolean isOfTheTarget(HdException failure) {
    return OF_THE_TARGET.contains(failure.code());
  }

  void run() throws InterruptedException {
    stop.newLifecycle().onEnd(() -> round.cancel());
    streams.notice("Watching for new records. Press Ctrl-C to stop");
    do {
      List<Inputs.Input> all = list();
      List<Inputs.Input> due =
          zeek.wanted(all.stream().filter(file -> watched(file).isDue()).toList());
      if (!due.isEmpty()) {
        load(all, due);
      }
      all.stream()
          .filter(file -> complaints.has(file) && watched(file).isEmpty())
          .forEach(complaints::settle);
      complaints.reportDue();
    } while (!stop.comesWithin(complaints.has(TARGET) ? PATIENCE : BETWEEN_LOOKS));
  }

  private List<Inputs.Input> list() {
    List<Inputs.Input> all = new ArrayList<>();
    boolean complete = true;
    for (Path path : paths) {
      Inputs.Kind kind = Files.isDirectory(path) ? Inputs.Kind.LISTED : Inputs.Kind.NAMED;
      try {
        new LocalFileReader()
            .filesSoFarIn(path)
            .forEach(file -> all.add(new Inputs.Input(file, file.toString(), kind)));
        complaints.settle(path);
      } catch (Refusal refusal) {
        complete = false;
        complain(path, refusal.naming(path.toString()).getMessage());
      }
    }
    if (complete) {
      Set<Inputs.Input> gone = new HashSet<>(files.keySet());
      all.forEach(gone::remove);
      gone.forEach(files::remove);
      gone.forEach(complaints::settle);
    }
    return all.stream().distinct().toList();
  }

  private synchronized WatchedFile watched(Inputs.Input file) {
    return files.computeIfAbsent(file, _ -> new WatchedFile(file, order, endings));
  }

  private void load(List<Inputs.Input> all, List<Inputs.Input> due) throws InterruptedException {
    round = new QueryLifecycle();
    try (Target target = opener.open(round)) {
      LoadPass pass = new LoadPass(order, target, all, streams, stop);
      pass.each(due, file -> load(pass, file));
      // A log that seemed changed may since have been found under the name that rotation gave it.
      if (due.size() > 1) {
        pass.each(
            due.stream().filter(file -> watched(file).seemsChanged()).toList(),
            file -> load(pass, file));
      }
      if (complaints.settle(TARGET)) {
        streams.notice("Loading again");
      }
    } catch (HdException failure) {
      // While a service is away, the way in which calls fail keeps changing.
      if (!complaints.has(TARGET)) {
        complain(TARGET, failure.getMessage() + ". Trying again until it works");
      }
    } finally {
      round.complete();
    }
  }

  private void load(LoadPass pass, Inputs.Input file) {
    WatchedFile watched = watched(file);
    String name = TerminalText.escape(file.name());
    try {
      Loader.Outcome outcome = watched.load(pass);
      if (outcome == null) {
        return;
      }
      Loader.Reached reached = outcome.reached();
      if (reached == null || !reached.cut() || !outcome.duplicate()) {
        complaints.settle(file);
      }
      if (reached != null && reached.cut()) {
        complaints.raise(
            file,
            "Notice: " + name + ": Its last record is unfinished, and is left until it is whole",
            WatchedFile.PAUSE.multipliedBy(2));
      } else {
        outcome.notices().stream()
            .filter(watched::isNews)
            .forEach(notice -> streams.notice(name + ": " + notice));
      }
    } catch (HdException failure) {
      if (isOfTheTarget(failure)) {
        throw failure;
      }
      complaints.raise(file, "Error: " + LoadPass.explain(failure), watched.rest().plus(PATIENCE));
    } catch (IOException failure) {
      complain(file, "Cannot read " + name + ": " + FileFaults.reason(failure));
    }
  }

  private void complain(Object subject, @Nullable String message) {
    complaints.raise(subject, "Error: " + message, PATIENCE);
  }
}
