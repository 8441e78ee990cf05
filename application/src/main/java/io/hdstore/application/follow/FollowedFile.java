package io.hdstore.application.follow;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The load of a file that may have been loaded before, in whole or in part. A reading writes by a
 * guess of what the file is, and commits only if the guess has held. So most files are read once.
 */
public final class FollowedFile {
  private final Proxy proxy;
  private final Identity identity;
  private final Origin origin;
  private final Family former;
  private Ending ending;
  private boolean standsAlone;
  private Verdict.@Nullable Continues learnt;

  /**
   * What a load found.
   *
   * @param first the hash of the file's first record, for {@link Origin#former}
   * @param rows all that the file has
   * @param added those of them that the dataset lacked
   */
  public record Result(long first, long rows, long added, boolean wasKnown, List<String> notices) {}

  public FollowedFile(Proxy proxy, Identity identity, String datasetId, Origin origin) {
    this.proxy = proxy;
    this.identity = identity;
    this.origin = origin;
    this.former = origin.former() == 0 ? Family.NONE : family(datasetId, origin.former());
    this.ending = origin.ending();
    former.lineageAt(origin.place()).ifPresent(old -> ending = endingOf(old));
  }

  /** How the next reading is to treat the file's end. */
  public Ending ending() {
    return ending;
  }

  /** What the part that an excerpt leaves out showed of numbers and dates. */
  public int spelling() {
    return excerpted().spelling();
  }

  /**
   * @param hashes tells the rows that are appended apart
   */
  public Reading begin(Schema dataset, Function<Rows, long[]> hashes) {
    return new Reading(this, dataset, hashes);
  }

  Family family(String datasetId, long first) {
    return Family.of(first, proxy.positions(identity, datasetId, Marks.family(first)));
  }

  Origin origin() {
    return origin;
  }

  /** The family of the file that was last seen in this place. */
  Family former() {
    return former;
  }

  /** What a file of this family most likely is, before more than its first record has been read. */
  Verdict.Continues guess(Family family) {
    Optional<Lineage> likely = family.lineageAt(origin.place()).or(() -> family.longest(_ -> true));
    Ending fitting = likely.map(this::endingOf).orElse(ending);
    if (fitting != ending) {
      ending = fitting;
      throw new StartAgain();
    }
    return learnt != null ? learnt : new Verdict.Continues(likely.orElseGet(family::next));
  }

  StartAgain learn(Verdict.Continues course) {
    learnt = course;
    return new StartAgain();
  }

  /**
   * Says that the file continues no other, whose way of ending lines may have cut its last.
   *
   * @throws StartAgain if that is so
   */
  void standAlone() {
    if (ending == Ending.OPEN && origin.ending() != Ending.OPEN && former.first() == 0) {
      standsAlone = true;
      ending = Ending.KNOWN;
      throw new StartAgain();
    }
  }

  Write write(Schema dataset, Move move) {
    return proxy.beginWrite(identity, WriteRequest.moving(dataset, move));
  }

  private Ending endingOf(Lineage lineage) {
    if (ending == Ending.FINISHED || ending == Ending.OPEN) {
      return ending;
    }
    return lineage.endsLines() && !standsAlone ? Ending.OPEN : Ending.KNOWN;
  }

  Lineage excerpted() {
    long after = Objects.requireNonNull(origin.excerpt()).after();
    return former
        .lineageAt(origin.place())
        .filter(lineage -> lineage.rows() == after)
        .filter(
            lineage -> lineage.taken().equals(former.seenAt(origin.place()).orElseThrow().held()))
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.INVALID_REQUEST,
                    "The excerpt does not follow what was loaded. Send the whole file"));
  }
}
