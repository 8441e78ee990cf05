package io.hdstore.application.follow;

import io.hdstore.application.write.Position;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a dataset remembers of files, for a command that decides which of them to read. */
public final class KnownFiles {
  /** Begins the names of the positions that it is made from. */
  public static final String SOURCES = Marks.PREFIX;

  private final Map<Long, List<Sighting>> byPlace;
  private final Set<String> thinned;

  /** A file that has not changed since it was read. */
  public record Unchanged(@Nullable Ending cutUnder, boolean hasLostRecords) {}

  public KnownFiles(List<Position> positions) {
    byPlace =
        Marks.only(Marks.SIGHTING, positions)
            .map(Sighting::read)
            .collect(Collectors.groupingBy(Sighting::place));
    thinned =
        positions.stream()
            .filter(position -> position.kept() != Position.Kept.ALL)
            .map(Position::source)
            .collect(Collectors.toSet());
  }

  public Optional<Unchanged> unchanged(long place, long stamp) {
    return at(place)
        .filter(seen -> stamp != 0 && seen.stamp() == stamp)
        .findFirst()
        .map(
            seen ->
                new Unchanged(
                    seen.cutUnder(),
                    thinned.contains(Marks.source(seen.first(), Marks.LINEAGE, seen.lineage()))));
  }

  /** What {@link Origin#former} is to be. */
  public long former(long place) {
    return at(place)
        .filter(seen -> seen.held().rows() > 0)
        .max(Comparator.comparingLong(Sighting::changedAt))
        .map(Sighting::first)
        .orElse(0L);
  }

  private Stream<Sighting> at(long place) {
    return byPlace.getOrDefault(place, List.of()).stream();
  }
}
