package io.hdstore.domain.schema;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Statistics that each block keeps.
 *
 * @param measure the name of a numeric field
 * @param by the name of the field for each value of which they are kept, or null for all rows
 */
public record StatisticsChoice(String measure, @Nullable String by) {
  static final Comparator<StatisticsChoice> ORDER =
      Comparator.comparing(StatisticsChoice::measure)
          .thenComparing(choice -> choice.by == null ? "" : choice.by);

  /** A measure overall, and for each value of each of these fields. */
  public static List<StatisticsChoice> of(String measure, List<String> by) {
    return Stream.concat(
            Stream.of(new StatisticsChoice(measure, null)),
            by.stream().map(name -> new StatisticsChoice(measure, name)))
        .toList();
  }

  public Field measureIn(Schema schema) {
    return schema.field(measure).orElseThrow();
  }

  public @Nullable Field byIn(Schema schema) {
    return by == null ? null : schema.field(by).orElseThrow();
  }

  /** Names its chunk in a block: the measure's ID, then the other field's or its own again. */
  public int chunkId(Schema schema) {
    int id = measureIn(schema).id();
    Field other = byIn(schema);
    return id << Character.SIZE | (other == null ? id : other.id());
  }
}
