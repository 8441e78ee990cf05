package io.hdstore.domain.scan;

import io.hdstore.domain.encoding.CodeSet;
import io.hdstore.domain.encoding.ColumnChunk;
import io.hdstore.domain.encoding.DictionaryCoding;
import io.hdstore.domain.encoding.PackedLongs;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Cursor;
import io.hdstore.domain.evaluation.Evaluator;
import io.hdstore.domain.evaluation.Node;
import io.hdstore.domain.evaluation.TextMatch;
import io.hdstore.domain.pruning.FieldTest;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the rows of each page that pass a filter, testing codes and decoding no values. */
public final class Selector {
  /** Narrows a selection. When the count is the page's every row, positions are not filled in. */
  private interface Step {
    int keep(int page, int[] positions, int count);
  }

  /** Takes the cursor's selected rows. */
  public interface Sink {
    void accept(int page, int[] positions, int count);
  }

  private final Cursor cursor;
  private final Evaluator evaluator;
  private final QueryLifecycle lifecycle;
  private final int[] positions = new int[Page.POSITIONS];
  private final IdentityHashMap<Filter.Computed, Node> conditions = new IdentityHashMap<>();

  public Selector(Cursor cursor, Evaluator evaluator, QueryLifecycle lifecycle) {
    this.lifecycle = lifecycle;
    this.cursor = cursor;
    this.evaluator = evaluator;
  }

  /** Selects the passing rows of each page in turn, and calls the sink where there are any. */
  public void forEachPage(Filter filter, Sink sink) {
    Step step = step(filter);
    for (int page = 0; page < Page.countFor(cursor.rows()); page++) {
      // With many terms in a filter, one block can take seconds.
      lifecycle.checkRunning();
      int count = step.keep(page, positions, rowsIn(page));
      if (count > 0) {
        cursor.select(page, positions, count);
        sink.accept(page, positions, count);
      }
    }
  }

  private Step step(Filter filter) {
    return switch (filter) {
      case Verdict verdict -> (_, _, count) -> verdict == Verdict.EVERY_ROW ? count : 0;
      case FieldTest test -> fieldTest(test);
      case Filter.Computed computed -> computed(computed);
      case Filter.AllOf all -> allOf(all.parts().stream().map(this::step).toArray(Step[]::new));
      case Filter.AnyOf any -> anyOf(any.parts().stream().map(this::step).toArray(Step[]::new));
    };
  }

  private Step fieldTest(FieldTest test) {
    ColumnChunk column = cursor.column(test.field());
    if (column == null) {
      return step(test.matchesNull() ? Verdict.EVERY_ROW : Verdict.NO_ROW);
    }
    return inCodes(column, test.codesIn(column.coding(cursor.scratch())), test.matchesNull());
  }

  private Step inCodes(ColumnChunk column, CodeSet codes, boolean orNull) {
    Step values = in(column.codes(), codes);
    PackedLongs nulls = column.nulls();
    if (nulls == null) {
      return values;
    }
    return orNull
        ? anyOf(values, in(nulls, CodeSet.between(1, 1)))
        : allOf(values, in(nulls, CodeSet.between(0, 0)));
  }

  private Step in(PackedLongs packed, CodeSet codes) {
    return (page, selected, count) -> packed.select(page, codes, selected, count, cursor.scratch());
  }

  private Step computed(Filter.Computed computed) {
    Node condition =
        conditions.computeIfAbsent(computed, _ -> evaluator.node(computed.condition()));
    Step evaluated =
        (page, selected, count) -> {
          fillIfEveryRow(page, selected, count);
          cursor.select(page, selected, count);
          return CodeSet.keepBetween(1, 1, condition.truth(), selected, count);
        };
    TextMatch match = TextMatch.of(computed.condition());
    return match == null ? evaluated : matching(match, evaluated);
  }

  /**
   * Once a page promises about as many rows as the dictionary has entries, it matches all of those
   * in their order, which is kind to the cache, and a test of codes finds their rows.
   */
  private Step matching(TextMatch match, Step evaluated) {
    return new Step() {
      private @Nullable Step chosen;

      @Override
      public int keep(int page, int[] selected, int count) {
        ColumnChunk column = chosen == null ? cursor.column(match.field()) : null;
        if (column != null
            && column.coding(cursor.scratch()) instanceof DictionaryCoding dictionary
            && dictionary.entries().size() <= 2L * count * cursor.pagesFrom(page)) {
          chosen =
              inCodes(
                  column, dictionary.codesWhere(code -> match.holdsFor(dictionary, code)), false);
        }
        return (chosen == null ? evaluated : chosen).keep(page, selected, count);
      }
    };
  }

  /** A step that leaves fewer rows than the one before it moves forward, to spare that one work. */
  private static Step allOf(Step... steps) {
    return (page, selected, count) -> {
      int kept = count;
      long previousShare = 0;
      for (int i = 0; i < steps.length && kept > 0; i++) {
        int before = kept;
        kept = steps[i].keep(page, selected, kept);
        long share = 1024L * kept / before;
        if (2 * share < previousShare && before >= 32) {
          Step better = steps[i];
          steps[i] = steps[i - 1];
          steps[i - 1] = better;
        }
        previousShare = share;
      }
      return kept;
    };
  }

  private Step anyOf(Step... steps) {
    int[] branch = new int[Page.POSITIONS];
    long[] passed = new long[Page.ROWS / 64];
    return (page, selected, count) -> {
      Arrays.fill(passed, 0);
      for (Step step : steps) {
        if (count < rowsIn(page)) {
          System.arraycopy(selected, 0, branch, 0, count);
        }
        int kept = step.keep(page, branch, count);
        if (kept == count) {
          return count;
        }
        for (int i = 0; i < kept; i++) {
          passed[branch[i] >>> 6] |= 1L << branch[i];
        }
      }
      return Page.positionsOf(passed, selected);
    };
  }

  private void fillIfEveryRow(int page, int[] selected, int count) {
    if (count == rowsIn(page)) {
      Page.selectAll(selected, count);
    }
  }

  private int rowsIn(int page) {
    return Page.rowsIn(page, cursor.rows());
  }
}
