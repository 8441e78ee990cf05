package io.hdstore.bootstrap.command;

import io.hdstore.application.follow.Ending;
import io.hdstore.application.follow.KnownFiles;
import io.hdstore.application.follow.Origin;
import io.hdstore.application.load.Loader;
import io.hdstore.bootstrap.follow.Checksum;
import io.hdstore.bootstrap.follow.Endings;
import io.hdstore.bootstrap.follow.FileState;
import io.hdstore.bootstrap.follow.Resumption;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.Set;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** What a watch remembers of one file between its looks. */
final class WatchedFile {
  /** How long a last line with no line end must stay as it is before it counts as whole. */
  static final Duration PAUSE = Duration.ofSeconds(10);

  /** How often a file with an unfinished record is judged again. */
  private static final Duration BETWEEN_JUDGEMENTS = Duration.ofSeconds(2);

  /** A file that fails is tried again when it changes, or else after this time. */
  private static final Duration BETWEEN_TRIES = Duration.ofMinutes(5);

  /**
   * Failing on a file, or checking its earlier bytes, takes no more than this share of the time.
   */
  private static final int IDLE_FACTOR = 10;

  private final Inputs.Input input;
  private final LoadOrder order;
  private final Endings endings;
  private final Set<String> told = new HashSet<>();
  private @Nullable FileState seen;
  private @Nullable Ending cutUnder;
  private @Nullable Resumption resumption;
  private boolean seemsChanged;
  private Instant notBefore = Instant.EPOCH;
  private Instant lookAgain = Instant.MAX;

  WatchedFile(Inputs.Input input, LoadOrder order, Endings endings) {
    this.input = input;
    this.order = order;
    this.endings = endings;
  }

  boolean isDue() {
    Instant now = Instant.now();
    FileState state = FileState.of(input.path()).orElse(null);
    if (state == null || state.size() == 0 || now.isBefore(notBefore)) {
      return false;
    }
    if (!state.equals(seen)) {
      return true;
    }
    if (now.isBefore(lookAgain)) {
      return false;
    }
    if (cutUnder == null || cutUnder != order.ending(state, endings)) {
      return true;
    }
    lookAgain = now.plus(BETWEEN_JUDGEMENTS);
    return false;
  }

  /** Loads what is new. It returns null if the file did not have to be read. */
  Loader.@Nullable Outcome load(LoadPass pass) throws IOException {
    FileState found = FileState.of(input.path()).filter(file -> file.size() > 0).orElse(null);
    if (found == null) {
      return null;
    }
    KnownFiles.Unchanged known =
        seen == null ? pass.known().unchanged(found.place(), found.stamp()).orElse(null) : null;
    if (known != null) {
      remember(found, known.cutUnder());
      return null;
    }
    boolean isCertain = found.settle();
    FileState state = isCertain ? found : FileState.of(input.path()).orElse(found);
    Ending ending = order.ending(state, endings);
    Instant began = Instant.now();
    seemsChanged = false;
    try {
      Loader.Outcome outcome =
          read(pass, state, former -> order.origin(state, isCertain, ending, former, false));
      Loader.Reached reached = outcome.reached();
      remember(state, reached != null && reached.cut() ? ending : null);
      if (resumption != null) {
        notBefore = Instant.now().plus(resumption.cost().multipliedBy(IDLE_FACTOR));
      }
      if (!isCertain && cutUnder == null) {
        lookAgain = Instant.now().plus(PAUSE);
      }
      return outcome;
    } catch (HdException | IOException failure) {
      if (!(failure instanceof HdException refusal && Watch.isOfTheTarget(refusal))) {
        seemsChanged =
            failure instanceof HdException refused && refused.code() == ErrorCode.FILE_CHANGED;
        remember(state, null);
        notBefore =
            Instant.now().plus(Duration.between(began, Instant.now()).multipliedBy(IDLE_FACTOR));
        // The one line that it has may yet turn out to be whole.
        cutUnder = ending == Ending.OPEN ? ending : null;
        lookAgain = notBefore.plus(cutUnder != null ? BETWEEN_JUDGEMENTS : BETWEEN_TRIES);
      }
      throw failure;
    }
  }

  boolean isEmpty() {
    return FileState.of(input.path()).filter(file -> file.size() == 0).isPresent();
  }

  /** How long it is left alone after its last failure, even if it changes. */
  Duration rest() {
    return Duration.between(Instant.now(), notBefore);
  }

  /** Whether its last load found that it no longer begins with what was loaded. */
  boolean seemsChanged() {
    return seemsChanged;
  }

  /** Whether the user has not had this notice about the file before. */
  boolean isNews(String notice) {
    return told.add(notice);
  }

  private void remember(FileState state, @Nullable Ending cut) {
    seen = state;
    cutUnder = cut;
    lookAgain = cut == null ? Instant.MAX : Instant.now().plus(BETWEEN_JUDGEMENTS);
  }

  private Loader.Outcome read(LoadPass pass, FileState state, LongFunction<Origin> origins)
      throws IOException {
    Loader.Outcome outcome =
        resumption == null ? null : readExcerpt(pass, state, resumption, origins.apply(0));
    if (outcome == null) {
      resumption = null;
      Checksum start = Resumption.start(state);
      outcome = pass.load(input, origins.apply(pass.known().former(state.place())));
      resumption = Resumption.afterWhole(state, start, outcome);
    }
    return outcome;
  }

  /** Null if only the whole file can tell what is new, or name the place of a fault. */
  private Loader.@Nullable Outcome readExcerpt(
      LoadPass pass, FileState state, Resumption from, Origin origin) throws IOException {
    Path excerpt = Files.createTempFile("hdstore-excerpt-", "");
    try {
      Checksum checked = from.writeExcerpt(state, excerpt);
      if (checked == null) {
        return null;
      }
      Inputs.Input part = new Inputs.Input(excerpt, input.name(), input.kind());
      Loader.Outcome outcome = pass.load(part, from.format(), from.originOf(excerpt, origin));
      resumption = from.afterExcerpt(state, checked, excerpt, outcome);
      return outcome;
    } catch (HdException failure) {
      if (Watch.isOfTheTarget(failure)) {
        throw failure;
      }
      return null;
    } finally {
      Files.delete(excerpt);
    }
  }
}
