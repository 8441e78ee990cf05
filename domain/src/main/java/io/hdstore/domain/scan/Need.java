package io.hdstore.domain.scan;

import io.hdstore.domain.pruning.FieldTest;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.schema.Field;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * What a scan reads of one block's data.
 *
 * @param filter no row that fails it matters
 */
public record Need(Filter filter, Set<Field> fields) {
  public static final Need NOTHING = new Need(Verdict.NO_ROW, Set.of());

  /** The fields that these others and the filter make together. */
  public static Need of(Filter filter, Collection<Field> others) {
    Set<Field> fields = new HashSet<>(others);
    Filter.collectFields(filter, fields);
    return filter == Verdict.NO_ROW ? NOTHING : new Need(filter, fields);
  }

  /**
   * Of so many rows or pages, those that may pass the filter.
   *
   * @param judge gives those for a test that no null passes, or null if it cannot tell
   */
  public BitSet among(int count, Function<FieldTest, @Nullable BitSet> judge) {
    return among(filter, count, judge);
  }

  private static BitSet among(
      Filter filter, int count, Function<FieldTest, @Nullable BitSet> judge) {
    BitSet left = new BitSet();
    left.set(0, count);
    switch (filter) {
      case Filter.AllOf all -> all.parts().forEach(part -> left.and(among(part, count, judge)));
      case Filter.AnyOf any -> {
        left.clear();
        any.parts().forEach(part -> left.or(among(part, count, judge)));
      }
      case FieldTest test -> {
        BitSet judged = test.matchesNull() ? null : judge.apply(test);
        if (judged != null) {
          left.and(judged);
        }
      }
      case Verdict _, Filter.Computed _ -> {}
    }
    return left;
  }
}
