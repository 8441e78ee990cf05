package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Pruner;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One reading of the data that fills a {@link Grouping}. An aggregation has one for its folded
 * measures, one for each sketch, and one for each count of distinct values, which groups by the
 * value too.
 */
public final class Stage {
  final ScanPlan plan;
  final KeyLayout keys;
  final List<Accumulator> accumulators;
  final Shape shape;

  /** What a row must pass beyond the scan's filter. */
  final Filter filter;

  Stage(ScanPlan plan, List<Expression> keys, List<Accumulator> accumulators, Filter filter) {
    this.plan = plan;
    this.keys = new KeyLayout(keys, plan);
    this.accumulators = List.copyOf(accumulators);
    int rowCounter =
        keys.isEmpty()
            ? -1
            : accumulators.indexOf(Accumulator.counting(Expression.TRUE, plan.scan().dataset()));
    this.shape = this.keys.shape(accumulators.stream().map(Accumulator::fold).toList(), rowCounter);
    this.filter = filter;
  }

  private Stage(Stage stage, Filter filter) {
    this.plan = stage.plan;
    this.keys = stage.keys;
    this.accumulators = stage.accumulators;
    this.shape = stage.shape;
    this.filter = filter;
  }

  /** The same stage for only some of its rows. */
  Stage where(Filter further) {
    return new Stage(this, Filter.allOf(List.of(further, filter)));
  }

  /** What the bounds and indexes of a block leave open of the scan's filter and of this stage's. */
  Filter filterFor(ScanPlan.Candidate candidate, ScanCounters counters) {
    Schema schema = plan.scan().dataset();
    Filter rest = counters.prune(schema, candidate);
    return rest == Verdict.NO_ROW || filter == Verdict.EVERY_ROW
        ? rest
        : Filter.allOf(List.of(rest, Pruner.byBounds(schema, candidate.block(), filter).rest()));
  }

  /** What it takes to read a block's rows for the keys that vary in it, and for some inputs. */
  Need need(Filter rest, int[] varyingKeys, Stream<Expression> inputs) {
    Set<Field> fields = new HashSet<>();
    Stream.concat(IntStream.of(varyingKeys).mapToObj(keys::expression), inputs)
        .forEach(expression -> Expression.collectFields(expression, fields));
    return Need.of(rest, fields);
  }

  /** Whether the usual block could have a summary that answers this stage. */
  boolean mayUseSummaries() {
    return new SummaryUse(this).chunkFor(usualFilter()) != null;
  }

  private Filter usualFilter() {
    List<ScanPlan.Candidate> candidates = plan.candidates();
    return candidates.isEmpty() ? Verdict.NO_ROW : candidates.get(candidates.size() / 2).filter();
  }

  public Grouping firstPass(int workers, long memoryBudget, boolean useSummaries) {
    boolean fewRows = useSummaries && usualFilter() == Verdict.EVERY_ROW && mayUseSummaries();
    return new Grouping(
        shape,
        workers,
        fewRows ? plan.rows() / Page.ROWS : plan.rows(),
        memoryBudget,
        0,
        Partitions.COUNT);
  }
}
