package io.hdstore.application.follow;

import io.hdstore.application.write.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What the ledger knows of the files that begin with one record. */
record Family(long first, List<Lineage> lineages, List<Sighting> sightings) {
  static final Family NONE = of(0, List.of());

  static Family of(long first, List<Position> positions) {
    return new Family(
        first,
        Marks.only(Marks.LINEAGE, positions).map(Lineage::read).toList(),
        Marks.only(Marks.SIGHTING, positions).map(Sighting::read).toList());
  }

  Optional<Sighting> seenAt(long place) {
    return sightings.stream().filter(seen -> seen.place() == place).findFirst();
  }

  /** The last sighting of this file: in its place, or else under the name that it had before. */
  Optional<Sighting> seen(Origin file) {
    return seenAt(file.place())
        .or(
            () ->
                sightings.stream()
                    .filter(seen -> file.inode() != 0 && seen.inode() == file.inode())
                    .max(Comparator.comparingLong(Sighting::changedAt)));
  }

  Optional<Lineage> lineageOf(Sighting seen) {
    return lineages.stream().filter(lineage -> lineage.number() == seen.lineage()).findFirst();
  }

  Optional<Lineage> lineageAt(long place) {
    return seenAt(place).flatMap(this::lineageOf);
  }

  /**
   * Of the lineages that pass the test, the longest whose records are still there, or else were.
   */
  Optional<Lineage> longest(Predicate<Lineage> test) {
    return lineages.stream()
        .filter(test)
        .max(
            Comparator.comparing((Lineage each) -> !each.isGone())
                .thenComparingLong(Lineage::rows));
  }

  /** Two loads at once take the same number, so that only one of them commits. */
  Lineage next() {
    return Lineage.unwritten(first, lineages.size());
  }

  Stream<Prefix> prefixes() {
    return Stream.concat(
        lineages.stream().map(Lineage::taken), sightings.stream().map(Sighting::held));
  }

  Stream<Long> witnesses() {
    return lineages.stream().flatMap(lineage -> lineage.witnesses().stream());
  }
}
