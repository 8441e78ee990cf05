package io.hdstore.application.follow;

import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Tells what a file that has been read is to a dataset.
 *
 * @param family of the files that have its first record
 * @param former of the file that was in its place before, if that had another first record
 * @param began the time of its first record; null if the dataset has no time
 */
record Recognition(Trail trail, Family family, Family former, Origin origin, @Nullable Long began) {
  /** A copy is written some kilobytes at a time. */
  private static final int LEAST_PARTIAL_COPY = 16;

  Verdict verdict(Finish finish) {
    Optional<Lineage> continued = family.longest(this::continues);
    if (continued.isPresent() && continued.get().rows() == trail.rows()) {
      return new Verdict.Continues(continued.get());
    }
    return earlierState()
        .or(() -> behind(finish))
        .or(this::changedInPlace)
        .or(() -> continued.map(Verdict.Continues::new))
        .or(this::changedCopy)
        .or(this::rewritten)
        .orElseGet(() -> new Verdict.Continues(family.next()));
  }

  /** What the user should know about a file that takes this course. */
  Optional<String> doubt(Verdict.Continues course) {
    Lineage lineage = course.lineage();
    if (lineage.position() != null) {
      long own = family.seen(origin).map(seen -> seen.held().rows()).orElse(0L);
      return Optional.of(
              "It begins with the %s of another file that was loaded, and only those after are new."
                  .formatted(records(lineage.rows())))
          .filter(_ -> own < lineage.rows() && lineage.rows() < trail.rows() && !lineage.isGone());
    }
    if (family.longest(each -> !each.isGone()).isPresent()) {
      return Optional.of(
          "It begins like another file that was loaded, and was taken as a file of its own."
              + " Records that both have are there twice.");
    }
    return displaced()
        .filter(old -> !hasMoved(old))
        .map(_ -> "It has none of the records that it had before, so it was loaded as a new file.");
  }

  /** One record in common with another file may be chance, as when two logs begin in one second. */
  private boolean continues(Lineage lineage) {
    return trail.beginsWith(lineage.taken())
        && (lineage.rows() > 1
            || trail.rows() == 1
            || family.seen(origin).filter(seen -> seen.lineage() == lineage.number()).isPresent()
            || family.sightings().stream().noneMatch(seen -> seen.lineage() == lineage.number()));
  }

  private Optional<Verdict> earlierState() {
    return family.sightings().stream()
        .filter(seen -> seen.held().equals(trail.whole()))
        .flatMap(seen -> family.lineageOf(seen).stream())
        .filter(lineage -> !lineage.isGone())
        .findFirst()
        .filter(_ -> !wasLonger())
        .map(Verdict.Within::new);
  }

  private boolean wasLonger() {
    return family.seen(origin).filter(seen -> seen.held().rows() > trail.rows()).isPresent();
  }

  private Optional<Verdict> behind(Finish finish) {
    return family
        .longest(each -> finish == Finish.CUT && !each.isGone() && trail.mayBegin(each))
        .filter(lineage -> !wasLonger() || lineage.rows() == trail.rows() + 1)
        .map(_ -> new Verdict.Behind());
  }

  private Optional<Verdict> changedInPlace() {
    return family
        .seen(origin)
        .filter(seen -> !trail.beginsWith(seen.held()))
        .filter(seen -> family.lineageOf(seen).filter(each -> !each.isGone()).isPresent())
        .map(seen -> changed(seen.held().rows()));
  }

  /** Files may well begin alike, so that alone does not make one a copy of another. */
  private Optional<Verdict> changedCopy() {
    return family
        .longest(each -> !each.isGone() && (trail.endsLike(each) || isCatchingUpWith(each)))
        .map(
            lineage ->
                new Verdict.Changed(
                    family.seen(origin).map(seen -> seen.held().rows()).orElse(lineage.rows()),
                    trail.mayBegin(lineage) ? lineage : null,
                    "it shares records with a file that was loaded, and is %s"
                        .formatted(
                            trail.mayBegin(lineage)
                                ? "shorter"
                                : "not that file with more at its end")));
  }

  /** A watch, which restores nothing, also meets copies while they are being made. */
  private boolean isCatchingUpWith(Lineage lineage) {
    return trail.mayBegin(lineage)
        && (family.lineageAt(origin.place()).equals(Optional.of(lineage))
            || (!origin.restores() && trail.rows() >= LEAST_PARTIAL_COPY));
  }

  /** A log that was rotated goes on with later records, or is found under its new name. */
  private Optional<Verdict> rewritten() {
    return displaced()
        .filter(
            old ->
                old.witnesses().stream().anyMatch(trail::holds)
                    || (began != null && began <= old.began() && !hasMoved(old)))
        .map(old -> changed(old.rows()));
  }

  private Optional<Lineage> displaced() {
    return former.lineageAt(origin.place()).filter(old -> !old.isGone());
  }

  /** A copy that is as old as the file here is only a copy. */
  private boolean hasMoved(Lineage old) {
    long leftAt = former.seenAt(origin.place()).orElseThrow().changedAt();
    return former.sightings().stream()
        .anyMatch(
            seen ->
                seen.place() != origin.place()
                    && seen.lineage() == old.number()
                    && seen.changedAt() >= leftAt);
  }

  private Verdict changed(long loaded) {
    return new Verdict.Changed(
        loaded,
        null,
        "it has changed since it was loaded, and no longer begins with the %s that it had"
            .formatted(records(loaded)));
  }

  private static String records(long count) {
    return String.format(Locale.ROOT, "%,d %s", count, count == 1 ? "record" : "records");
  }
}
