package io.hdstore.bootstrap.command;

import io.hdstore.application.follow.KnownFiles;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.load.Loader;
import io.hdstore.bootstrap.follow.Endings;
import io.hdstore.bootstrap.follow.FileState;
import io.hdstore.bootstrap.settings.WholeNumbers;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.answer.TerminalText;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.time.Duration;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** A {@code load} that takes what is new in its files, and ends. */
final class SingleLoad {
  /** More unchanged files than this are counted, and not named. */
  private static final int MOST_NAMED = 10;

  private final LoadOrder order;
  private final LoadPass pass;
  private final Streams streams;
  private final Endings endings = new Endings(Duration.ZERO);
  private final Map<Inputs.Input, HdException> changed =
      Collections.synchronizedMap(new LinkedHashMap<>());
  private volatile boolean needsSecondLook;

  SingleLoad(LoadOrder order, LoadPass pass, Streams streams) {
    this.order = order;
    this.pass = pass;
    this.streams = streams;
  }

  /** A file that has changed fails the load, but only after the others have had their turn. */
  void run(List<Inputs.Input> files) {
    Map<Boolean, List<Inputs.Input>> unchanged =
        files.stream().collect(Collectors.partitioningBy(this::isUnchanged));
    tellOfUnchanged(unchanged.getOrDefault(true, List.of()));
    try {
      pass.each(unchanged.getOrDefault(false, List.of()), this::load);
      if (needsSecondLook) {
        pass.each(List.copyOf(changed.keySet()), this::load);
      }
    } finally {
      changed.values().forEach(failure -> streams.tell("Error: " + LoadPass.explain(failure)));
    }
    if (!changed.isEmpty()) {
      throw new HdException(
          ErrorCode.FILE_CHANGED,
          changed.size() == 1
              ? "1 changed file was not loaded"
              : changed.size() + " changed files were not loaded");
    }
  }

  private boolean isUnchanged(Inputs.Input file) {
    FileState state =
        file.kind() == Inputs.Kind.PIPE ? null : FileState.of(file.path()).orElse(null);
    KnownFiles.Unchanged known =
        state == null ? null : pass.known().unchanged(state.place(), state.stamp()).orElse(null);
    if (state == null || known == null || known.hasLostRecords()) {
      return false;
    }
    if (known.cutUnder() == null) {
      return true;
    }
    if (known.cutUnder() != order.ending(state, endings)) {
      return false;
    }
    notice(
        file, ": Its last record is still unfinished. If the file is complete, give --finished.");
    return true;
  }

  private void tellOfUnchanged(List<Inputs.Input> files) {
    if (files.size() > MOST_NAMED) {
      streams.notice(
          "%s files are already loaded into %s, and have not changed"
              .formatted(WholeNumbers.show(files.size()), order.dataset()));
    } else {
      files.forEach(this::tellOfDuplicate);
    }
  }

  private void tellOfDuplicate(Inputs.Input file) {
    notice(file, " is already loaded into " + order.dataset() + ", so nothing was added");
  }

  private void load(Inputs.Input file) {
    changed.remove(file);
    FileState state =
        file.kind() == Inputs.Kind.PIPE ? null : FileState.of(file.path()).orElse(null);
    if (state == null
        && file.kind() == Inputs.Kind.LISTED
        && Files.notExists(file.path(), LinkOption.NOFOLLOW_LINKS)) {
      notice(file, " has gone since its folder was listed");
      return;
    }
    long former = state == null ? 0 : pass.known().former(state.place());
    if (state != null && state.size() == 0 && (former != 0 || file.kind() == Inputs.Kind.LISTED)) {
      notice(file, " is empty");
      return;
    }
    try {
      Loader.Outcome outcome =
          pass.load(
              file,
              state == null
                  ? Origin.unknown(order.onChange())
                  : order.origin(
                      state, state.settle(), order.ending(state, endings), former, true));
      outcome.notices().forEach(text -> notice(file, ": " + text));
      if (outcome.duplicate()) {
        tellOfDuplicate(file);
      }
      // This may be the old content of a log that seemed changed, and was only rotated.
      if (!changed.isEmpty()) {
        needsSecondLook = true;
      }
    } catch (HdException failure) {
      if (failure.code() != ErrorCode.FILE_CHANGED) {
        throw failure;
      }
      changed.put(file, failure);
    }
  }

  private void notice(Inputs.Input file, String text) {
    streams.notice(TerminalText.escape(file.name()) + text);
  }
}
