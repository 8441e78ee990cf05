package io.hdstore.domain.pruning;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.index.BloomFilter;
import io.hdstore.domain.index.ColumnIndex;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.ArrayList;
import java.util.List;

/** Reduces a filter to the part that a block's bounds, and then its indexes, leave open. */
public final class Pruner {
  /** What can remove a block, from the cheapest to consult to the dearest. */
  public enum Evidence {
    WINDOW,
    BOUNDS,
    VALUES,
    BLOOM
  }

  /**
   * @param evidence the dearest kind that ruled out a part of the filter
   */
  public record Ruling(Filter rest, Evidence evidence) {}

  private final Schema schema;
  private final Block block;
  private Evidence evidence = Evidence.WINDOW;

  private Pruner(Schema schema, Block block) {
    this.schema = schema;
    this.block = block;
  }

  /** Consults only the block's header. */
  public static Ruling byBounds(Schema schema, Block block, Filter filter) {
    Pruner pruner = new Pruner(schema, block);
    return new Ruling(pruner.reduce(filter, false), pruner.evidence);
  }

  /** Consults the indexes for what {@link #byBounds} left open. */
  public static Ruling byIndexes(Schema schema, Block block, Filter rest) {
    Pruner pruner = new Pruner(schema, block);
    return new Ruling(pruner.reduce(rest, true), pruner.evidence);
  }

  private Filter reduce(Filter filter, boolean indexes) {
    return switch (filter) {
      case Verdict verdict -> verdict;
      case FieldTest test -> indexes ? byIndex(test) : byBounds(test);
      case Filter.Computed computed -> indexes ? computed : bySpan(computed);
      case Filter.AllOf all -> Filter.allOf(reduce(all.parts(), indexes, Verdict.NO_ROW));
      case Filter.AnyOf any -> Filter.anyOf(reduce(any.parts(), indexes, Verdict.EVERY_ROW));
    };
  }

  private List<Filter> reduce(List<Filter> parts, boolean indexes, Verdict decisive) {
    List<Filter> reduced = new ArrayList<>(parts.size());
    for (Filter part : parts) {
      reduced.add(reduce(part, indexes));
      if (reduced.getLast() == decisive) {
        break;
      }
    }
    return reduced;
  }

  private Filter byBounds(FieldTest test) {
    ColumnBounds bounds = block.header().bounds(test.field());
    Value min = bounds.min();
    Value max = bounds.max();
    Evidence kind =
        test.field().id() == schema.batchField().id() ? Evidence.WINDOW : Evidence.BOUNDS;
    if (min == null || max == null) {
      return test.matchesNull() ? Verdict.EVERY_ROW : ruleOut(kind);
    }
    if (!test.values().overlaps(min, max)) {
      return whereNoValueMatches(test, kind);
    }
    return test.values().covers(min, max) ? whereEveryValueMatches(test) : test;
  }

  private Filter byIndex(FieldTest test) {
    // A window is a range of a dense column, where an index would tell nothing more.
    boolean window = test.field().equals(schema.timeField()) && test.values().ranges().size() == 1;
    ColumnIndex index = window || test.values().isEmpty() ? null : block.index(test.field());
    if (index == null) {
      return test;
    }
    ValueSet possible = index.narrow(test.lookup());
    if (possible.isEmpty()) {
      return whereNoValueMatches(
          test, index instanceof BloomFilter ? Evidence.BLOOM : Evidence.VALUES);
    }
    if (index.isWithin(possible)) {
      return whereEveryValueMatches(test);
    }
    return possible.ranges().size() == test.values().ranges().size()
        ? test
        : FieldTest.of(test.field(), possible, test.matchesNull());
  }

  private Filter bySpan(Filter.Computed computed) {
    Span span;
    try {
      span =
          Spans.requireTruth(
              Spans.of(computed.condition(), field -> Span.of(block.header().bounds(field))));
    } catch (ScanDeclined unknown) {
      return computed;
    }
    if (!Value.of(true).equals(span.max())) {
      return ruleOut(Evidence.BOUNDS);
    }
    return span.isConstant() ? Verdict.EVERY_ROW : computed;
  }

  private Filter whereNoValueMatches(FieldTest test, Evidence kind) {
    return test.matchesNull() && hasNulls(test)
        ? FieldTest.of(test.field(), ValueSet.NONE, true)
        : ruleOut(kind);
  }

  private Filter whereEveryValueMatches(FieldTest test) {
    return test.matchesNull() || !hasNulls(test) ? Verdict.EVERY_ROW : test;
  }

  private boolean hasNulls(FieldTest test) {
    return block.header().bounds(test.field()).nullCount() > 0;
  }

  private Verdict ruleOut(Evidence kind) {
    evidence = kind.compareTo(evidence) > 0 ? kind : evidence;
    return Verdict.NO_ROW;
  }
}
