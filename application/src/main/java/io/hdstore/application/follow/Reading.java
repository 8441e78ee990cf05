package io.hdstore.application.follow;

import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One pass over the file's rows. It ends with {@link #finish}, and not with a commit. */
public final class Reading implements Write {
  private final FollowedFile file;
  private final Origin origin;
  private final Family former;
  private final Schema dataset;
  private final Function<Rows, long[]> hasher;
  private Family family = Family.NONE;
  private Trail trail = new Trail(Stream.empty(), Stream.empty());
  private @Nullable Long began;
  private @Nullable Continuation guess;

  Reading(FollowedFile file, Schema dataset, Function<Rows, long[]> hasher) {
    this.file = file;
    this.origin = file.origin();
    this.former = file.former();
    this.dataset = dataset;
    this.hasher = hasher;
    if (origin.excerpt() != null) {
      Lineage lineage = file.excerpted();
      family = former;
      trail = Trail.after(lineage);
      began = lineage.began();
      guess = continuation(new Verdict.Continues(lineage));
    }
  }

  @Override
  public Optional<Receipt> earlierReceipt() {
    return Optional.empty();
  }

  @Override
  public void append(Rows rows) {
    if (rows.size() == 0) {
      return;
    }
    long[] hashes = hasher.apply(rows);
    if (guess == null) {
      guess = meet(hashes[0], rows);
    }
    guess.append(trail.rows(), rows);
    trail.add(hashes);
  }

  @Override
  public void append(BatchId batch, Rows rows) {
    append(rows);
  }

  @Override
  public Receipt commit() {
    throw new IllegalStateException("A reading is finished, and not committed");
  }

  @Override
  public void close() {
    if (guess != null) {
      guess.close();
    }
  }

  /**
   * @param spelling what {@link FollowedFile#spelling} is to give for later excerpts
   * @throws StartAgain if the guess was wrong
   * @throws ChangedFile if the file's records would be doubled
   */
  public FollowedFile.Result finish(Finish finish, int spelling) {
    if (guess == null) {
      file.standAlone();
      Family empty = file.family(dataset.id(), 0);
      note(empty, 0, finish);
      return new FollowedFile.Result(
          0, 0, 0, empty.seenAt(origin.place()).isPresent() || former.first() != 0, List.of());
    }
    Recognition recognition =
        new Recognition(
            trail, family, former.first() == family.first() ? Family.NONE : former, origin, began);
    Verdict verdict = origin.excerpt() != null ? guess.course() : recognition.verdict(finish);
    if (finish == Finish.CUT
        && !(verdict instanceof Verdict.Continues known && known.lineage().position() != null)) {
      file.standAlone();
    }
    if (verdict instanceof Verdict.Continues course && origin.excerpt() == null) {
      return go(course, finish, spelling, recognition.doubt(course));
    }
    return follow(verdict, finish, spelling);
  }

  private FollowedFile.Result follow(Verdict verdict, Finish finish, int spelling) {
    return switch (verdict) {
      case Verdict.Continues course -> go(course, finish, spelling, Optional.empty());
      case Verdict.Changed changed -> follow(wayOn(changed), finish, spelling);
      case Verdict.Behind _ -> result(0, true, Optional.empty());
      case Verdict.Within(Lineage lineage) -> {
        note(family, lineage.number(), finish);
        yield result(
            0,
            true,
            Optional.of(
                    "Some of its records may have been deleted. Its longest copy brings them back.")
                .filter(_ -> origin.restores() && lineage.hasLostRecords()));
      }
    };
  }

  /** Looks the file up by its first record. */
  private Continuation meet(long first, Rows rows) {
    family = first == former.first() ? former : file.family(dataset.id(), first);
    Field time = dataset.timeField();
    if (time != null
        && Columns.value(rows.column(dataset.fields().indexOf(time)), time.kind(), 0)
            instanceof Value.Whole value) {
      began = value.low();
    }
    trail = new Trail(family.prefixes(), Stream.concat(family.witnesses(), former.witnesses()));
    return continuation(file.guess(family));
  }

  private Verdict wayOn(Verdict.Changed changed) {
    return switch (origin.onChange()) {
      case REPORT -> throw new ChangedFile(changed.reason());
      case REST ->
          changed.longer() != null
              ? new Verdict.Within(changed.longer())
              : new Verdict.Continues(family.next(), Math.min(changed.loaded(), trail.rows()));
      case ALL -> new Verdict.Continues(family.next());
    };
  }

  private FollowedFile.Result go(
      Verdict.Continues course, Finish finish, int spelling, Optional<String> notice) {
    if (!course.equals(Objects.requireNonNull(guess).course())) {
      guess.close();
      guess = continuation(course);
      if (!guess.skips(trail.rows())) {
        throw file.learn(course);
      }
    }
    Lineage old = course.lineage();
    boolean endsLines = finish == Finish.CLEAN || (finish == Finish.CUT && old.endsLines());
    long added =
        guess.commit(
            new Lineage(
                old.first(),
                old.number(),
                trail.whole(),
                trail.witnesses(),
                Objects.requireNonNullElse(began, 0L),
                endsLines,
                spelling,
                null));
    note(family, old.number(), finish);
    return result(added, old.position() != null || course.excused() > 0, notice);
  }

  private FollowedFile.Result result(long added, boolean wasKnown, Optional<String> notice) {
    return new FollowedFile.Result(
        family.first(), trail.rows(), added, wasKnown, notice.stream().toList());
  }

  /** For a file with no records this is the only write, and creates the dataset. */
  private void note(Family kin, long lineage, Finish finish) {
    Sighting now =
        new Sighting(
            kin.first(),
            origin.place(),
            origin.inode(),
            lineage,
            trail.whole(),
            origin.stamp(),
            origin.changedAt(),
            finish == Finish.CUT ? origin.ending() : null);
    String from = kin.seenAt(origin.place()).map(Sighting::mark).orElse(Move.START);
    if (now.mark().equals(from) || (origin.place() == 0 && trail.rows() > 0)) {
      return;
    }
    try (Write write = file.write(dataset, new Move(now.source(), from))) {
      write.moveTo(now.mark());
      write.commit();
    } catch (HdException failure) {
      // Another load has just seen the same file.
      if (failure.code() != ErrorCode.POSITION_CONFLICT) {
        throw failure;
      }
    }
  }

  private Continuation continuation(Verdict.Continues course) {
    return new Continuation(course, origin.restores(), move -> file.write(dataset, move));
  }
}
