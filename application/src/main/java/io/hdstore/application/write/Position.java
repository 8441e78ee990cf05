package io.hdstore.application.write;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/**
 * How far a dataset has taken the records of one source.
 *
 * @param mark what the last {@link Move} ended at, which only its writer understands
 */
public record Position(String source, String mark, Kept kept) {
  /** How many of the source's records are sure to be there still, after deletes and retention. */
  public enum Kept {
    ALL,
    SOME,
    NONE
  }

  /** The positions that several nodes hold, ordered by source. */
  public static List<Position> merge(Stream<List<Position>> ofNodes) {
    return ofNodes.flatMap(List::stream).sorted(Comparator.comparing(Position::source)).toList();
  }
}
