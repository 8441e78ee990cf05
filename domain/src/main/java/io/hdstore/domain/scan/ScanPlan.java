package io.hdstore.domain.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.evaluation.AddressHalves;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Pruner;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The blocks that a scan may need, as their headers tell, and what its fields span in them. */
public final class ScanPlan {
  /** A block, and what its bounds leave open of the filter. */
  public record Candidate(Block block, Filter filter) {}

  private final Scan scan;
  private final List<Candidate> candidates = new ArrayList<>();
  private final Map<Field, Span> spans = new ConcurrentHashMap<>();
  private final Set<Value.Bytes> strings = new HashSet<>();
  private final Map<Pruner.Evidence, Long> removed = new EnumMap<>(Pruner.Evidence.class);
  private final boolean wideAddresses;
  private long blocks;
  private long rows;

  /**
   * @throws ScanDeclined if the scan's filter might not be evaluated exactly
   */
  public ScanPlan(Scan scan, List<? extends BlockGroup> groups) {
    this.scan = scan;
    Filter filter = Filter.of(scan.filter());
    for (BlockGroup group : groups) {
      consider(group, filter);
    }
    List<Expression> evaluated = new ArrayList<>();
    Filter.forEachLeaf(
        filter,
        leaf -> {
          if (leaf instanceof Filter.Computed computed) {
            evaluated.add(computed.condition());
          }
        });
    List<Expression> values = new ArrayList<>();
    if (scan.output() instanceof Scan.Aggregation aggregation) {
      values.addAll(aggregation.keys());
      for (Measure measure : aggregation.measures()) {
        values.add(measure.argument());
        evaluated.add(measure.filter());
      }
    }
    evaluated.forEach(condition -> Spans.requireTruth(span(condition)));
    values.forEach(this::span);
    evaluated.addAll(values);
    evaluated.forEach(this::collectStrings);
    wideAddresses = evaluated.stream().anyMatch(this::readsWideAddresses);
    Spans.require(
        !wideAddresses || evaluated.stream().noneMatch(ScanPlan::ordersAddresses),
        "computed addresses are ordered only where all are IPv4");
  }

  public Scan scan() {
    return scan;
  }

  public List<Candidate> candidates() {
    return candidates;
  }

  /** The rows of the candidates. */
  public long rows() {
    return rows;
  }

  /** What the headers, and the indexes of groups, removed. */
  public ScanStats pruned() {
    return new ScanStats(
        blocks,
        removed(Pruner.Evidence.WINDOW),
        removed(Pruner.Evidence.BOUNDS),
        removed(Pruner.Evidence.VALUES),
        removed(Pruner.Evidence.BLOOM),
        0,
        0,
        0,
        0,
        0);
  }

  public Symbols newSymbols(long memoryBudget) {
    return new Symbols(strings, wideAddresses, memoryBudget);
  }

  /** How many different strings the expressions name. */
  public int stringConstants() {
    return strings.size();
  }

  public boolean hasWideAddresses() {
    return wideAddresses;
  }

  public Span span(Field field) {
    return spans.computeIfAbsent(
        field,
        _ -> {
          Span span = Span.EMPTY;
          for (Candidate candidate : candidates) {
            span = span.union(Span.of(candidate.block().header().bounds(field)));
          }
          return span;
        });
  }

  public Span span(Expression expression) {
    return Spans.of(expression, this::span);
  }

  private void consider(BlockGroup group, Filter whole) {
    blocks += group.size();
    Filter filter = whole;
    Block outline = group.outline();
    if (outline != null) {
      Pruner.Ruling ruling = Pruner.byBounds(scan.dataset(), outline, whole);
      if (ruling.rest() != Verdict.NO_ROW) {
        ruling = Pruner.byIndexes(scan.dataset(), outline, ruling.rest());
      }
      if (removes(ruling, group.size())) {
        return;
      }
      filter = ruling.rest();
    }
    for (Block block : group.blocks()) {
      Pruner.Ruling ruling = Pruner.byBounds(scan.dataset(), block, filter);
      if (!removes(ruling, 1)) {
        candidates.add(new Candidate(block, ruling.rest()));
        rows += block.header().rows();
      }
    }
  }

  /** Whether the ruling removes its blocks, which are then counted. */
  private boolean removes(Pruner.Ruling ruling, long count) {
    boolean none = ruling.rest() == Verdict.NO_ROW;
    if (none) {
      removed.merge(ruling.evidence(), count, Long::sum);
    }
    return none;
  }

  private long removed(Pruner.Evidence evidence) {
    return removed.getOrDefault(evidence, 0L);
  }

  private void collectStrings(Expression expression) {
    if (expression instanceof Expression.Constant(Kind _, Value.Bytes text)) {
      strings.add(text);
    }
    expression.operands().forEach(this::collectStrings);
  }

  /** Whether the evaluator must hold an address that is not IPv4. A test of a field holds none. */
  private boolean readsWideAddresses(Expression expression) {
    if (isFieldTest(expression)) {
      return false;
    }
    return (expression.kind() == Kind.ADDRESS && !span(expression).isNarrow())
        || expression.operands().stream().anyMatch(this::readsWideAddresses);
  }

  /** Whether an address is used as a number, which its symbol is not. */
  private static boolean ordersAddresses(Expression expression) {
    boolean orders =
        switch (expression) {
          case Expression.Compare compare ->
              compare.comparison() == Comparison.LESS
                  && compare.left().kind() == Kind.ADDRESS
                  && !AddressHalves.decide(compare);
          case Expression.Within _, Expression.Network _ ->
              expression.operands().getFirst().kind() == Kind.ADDRESS
                  && !(expression.operands().getFirst() instanceof Expression.FieldValue);
          default -> false;
        };
    return orders || expression.operands().stream().anyMatch(ScanPlan::ordersAddresses);
  }

  private static boolean isFieldTest(Expression expression) {
    return (expression instanceof Expression.Within || expression instanceof Expression.IsNull)
        && expression.operands().getFirst() instanceof Expression.FieldValue;
  }
}
