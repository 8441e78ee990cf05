package io.hdstore.domain.scan;

import io.hdstore.domain.encoding.Page;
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
   * The pages in which a row may pass the filter.
   *
   * @param judge gives those for a test that no null passes, or null if it cannot tell
   */
  public BitSet pages(int rows, Function<FieldTest, @Nullable BitSet> judge) {
    return pages(filter, Page.countFor(rows), judge);
  }

  private static BitSet pages(
      Filter filter, int count, Function<FieldTest, @Nullable BitSet> judge) {
    BitSet pages = new BitSet();
    pages.set(0, count);
    switch (filter) {
      case Filter.AllOf all -> all.parts().forEach(part -> pages.and(pages(part, count, judge)));
      case Filter.AnyOf any -> {
        pages.clear();
        any.parts().forEach(part -> pages.or(pages(part, count, judge)));
      }
      case FieldTest test -> {
        BitSet judged = test.matchesNull() ? null : judge.apply(test);
        if (judged != null) {
          pages.and(judged);
        }
      }
      case Verdict _, Filter.Computed _ -> {}
    }
    return pages;
  }
}
