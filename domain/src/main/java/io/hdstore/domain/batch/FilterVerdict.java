package io.hdstore.domain.batch;

import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;

/**
 * The batches that the filter node has shown to hold no match for a scan.
 *
 * @param mode whether storage nodes skip them
 */
public record FilterVerdict(Mode mode, List<Exclusion> exclusions) {
  public static final FilterVerdict NONE = new FilterVerdict(Mode.OFF, List.of());

  public enum Mode {
    OFF,
    /** The batches are read all the same, which shows whether the filter node is right. */
    PASSIVE,
    ACTIVE
  }

  /**
   * Batches of one storage node.
   *
   * @param version their state when they were indexed; the node ignores an exclusion of another
   */
  public record Exclusion(String node, Range batches, long version) {}

  public FilterVerdict {
    exclusions = List.copyOf(exclusions);
  }

  public static FilterVerdict merge(List<FilterVerdict> parts) {
    return new FilterVerdict(
        parts.stream().map(FilterVerdict::mode).max(Comparator.naturalOrder()).orElse(Mode.OFF),
        parts.stream().flatMap(part -> part.exclusions.stream()).toList());
  }

  public ValueSet batches() {
    return ValueSet.of(exclusions.stream().map(Exclusion::batches).toList());
  }

  public FilterVerdict keeping(Predicate<Exclusion> wanted) {
    return new FilterVerdict(mode, exclusions.stream().filter(wanted).toList());
  }
}
