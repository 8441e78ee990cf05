package io.hdstore.domain.batch;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;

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

  /** A condition that rows in the excluded batches pass. */
  public Expression covers(Schema dataset) {
    return new Expression.Within(Expression.of(dataset.batchField()), batches());
  }

  /** The exclusions for this node that were made from these very blocks. */
  public FilterVerdict confirmed(String node, Schema dataset, Supplier<List<Block>> blocks) {
    FilterVerdict own = keeping(exclusion -> exclusion.node.equals(node));
    if (own.exclusions.isEmpty()) {
      return own;
    }
    Map<Range, Long> versions = BatchVersions.of(dataset, own.batches(), blocks.get());
    return own.keeping(
        exclusion -> Objects.equals(versions.get(exclusion.batches), exclusion.version));
  }

  private FilterVerdict keeping(Predicate<Exclusion> wanted) {
    return new FilterVerdict(mode, exclusions.stream().filter(wanted).toList());
  }
}
