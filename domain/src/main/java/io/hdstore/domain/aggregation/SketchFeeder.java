package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Cursor;
import io.hdstore.domain.evaluation.Evaluator;
import io.hdstore.domain.evaluation.Node;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.scan.Selector;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.statistics.StatisticsTable;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One thread's sketch of a measure for each group, from blocks' statistics or from their rows. */
public final class SketchFeeder {
  private final Stage stage;
  private final Measure measure;
  private final IntFunction<Sketch> newSketch;
  private final long budget;
  private final Cursor cursor = new Cursor();
  private final Selector selector;
  private final @Nullable StatisticsUse statistics;
  private final Node[] keys;
  private final Node argument;
  private final long[][] words;
  private final HashTable groups;
  private final PendingValues pending = new PendingValues();
  private Sketch[] sketches = {};
  private long heapBytes;

  /**
   * @param budget the bytes that its sketches may take
   */
  public SketchFeeder(
      AggregationPlan.Sketched sketched, Symbols symbols, QueryContext context, long budget) {
    this(
        sketched.stage(),
        sketched.measure(),
        _ -> sketched.measure().newSketch(),
        symbols,
        context,
        budget);
  }

  /**
   * @param newSketch gives the empty sketch of the group with this number
   */
  SketchFeeder(
      Stage stage,
      Measure measure,
      IntFunction<Sketch> newSketch,
      Symbols symbols,
      QueryContext context,
      long budget) {
    this.stage = stage;
    this.measure = measure;
    this.newSketch = newSketch;
    this.budget = budget;
    Evaluator evaluator = new Evaluator(cursor, symbols, stage.plan::span);
    selector = new Selector(cursor, evaluator, context.lifecycle());
    statistics =
        context.useSummaries() && measure.isSketch()
            ? new StatisticsUse(stage.plan.scan().dataset(), measure)
            : null;
    keys = new Node[stage.keys.size()];
    Arrays.setAll(keys, key -> evaluator.ordered(stage.keys.expression(key)));
    argument = evaluator.node(measure.argument());
    words = new long[stage.shape.keyWords()][Page.ROWS];
    groups = new HashTable(stage.shape);
  }

  public void feed(ScanPlan.Candidate candidate, ScanCounters counters) {
    Filter filter = stage.filterFor(candidate, counters);
    if (filter == Verdict.NO_ROW) {
      return;
    }
    Block block = candidate.block();
    long[] constantWords = new long[words.length];
    int[] varying = stage.keys.packConstants(block.header(), constantWords);
    StatisticsTable table = tableFor(block, filter, varying);
    if (table == null) {
      counters.scanned(block);
      cursor.open(block);
    } else {
      counters.summarized();
      cursor.open(table.cells(), table::values);
    }
    selector.forEachPage(
        filter,
        (page, positions, count) -> {
          int keyed = varying.length == 0 ? 1 : count;
          stage.keys.pack(constantWords, varying, keys, words, keyed);
          int[] groupOfRow = groupsOf(words, 0, keyed);
          Arrays.fill(groupOfRow, keyed, count, groupOfRow[0]);
          if (table != null) {
            addCells(table, page, positions, groupOfRow, count);
          } else if (!pending.add(argument.evaluate(), groupOfRow, count)) {
            drain();
          }
        });
    drain();
  }

  /** What {@link #feed} will read of the candidate's data. */
  public Need need(ScanPlan.Candidate candidate) {
    Block block = candidate.block();
    Filter filter = stage.filterFor(candidate, new ScanCounters(stage.plan));
    int[] varying = stage.keys.packConstants(block.header(), new long[words.length]);
    return filter == Verdict.NO_ROW || tableFor(block, filter, varying) != null
        ? Need.NOTHING
        : stage.need(filter, varying, Stream.of(measure.argument()));
  }

  /** Takes over what another thread has found. */
  public void merge(SketchFeeder other) {
    Groups theirs = other.groups.groups();
    for (int from = 0; from < theirs.size(); from += Page.ROWS) {
      int count = Math.min(Page.ROWS, theirs.size() - from);
      int[] mine = groupsOf(theirs.columns(), from, count);
      for (int i = 0; i < count; i++) {
        Sketch sketch = other.sketches[from + i];
        if (sketches[mine[i]].isEmpty()) {
          sketches[mine[i]] = sketch;
        } else {
          sketches[mine[i]].merge(sketch.toBytes(), 0);
        }
      }
    }
  }

  /** Numbers these groups first, in their order. */
  void expect(Groups known) {
    for (int from = 0; from < known.size(); from += Page.ROWS) {
      var _ = groupsOf(known.columns(), from, Math.min(Page.ROWS, known.size() - from));
    }
  }

  Groups groups() {
    return groups.groups();
  }

  Sketch sketchOf(int group) {
    return sketches[group];
  }

  private @Nullable StatisticsTable tableFor(Block block, Filter filter, int[] varying) {
    List<Expression> varyingKeys = IntStream.of(varying).mapToObj(stage.keys::expression).toList();
    return statistics == null ? null : statistics.find(block, filter, varyingKeys);
  }

  private void addCells(
      StatisticsTable table, int page, int[] positions, int[] groupOfCell, int count) {
    boolean all = count == Page.rowsIn(page, table.cells());
    for (int i = 0; i < count; i++) {
      Sketch sketch = sketches[groupOfCell[i]];
      long before = sketch.heapBytes();
      table.mergeInto(sketch, page * Page.ROWS + (all ? i : positions[i]));
      grow(sketch.heapBytes() - before);
    }
  }

  private void drain() {
    grow(pending.drainTo(sketches, groups.size()));
  }

  private void grow(long bytes) {
    heapBytes += bytes;
    Spans.require(heapBytes <= budget, "the groups' sketches outgrow the memory budget");
  }

  /** The group of each of up to a page of keys. A new one gets an empty sketch. */
  private int[] groupsOf(long[][] keyWords, int from, int count) {
    int known = groups.size();
    groups.add(keyWords, from, count);
    if (groups.size() > sketches.length) {
      sketches = Arrays.copyOf(sketches, 2 * groups.size());
    }
    for (int group = known; group < groups.size(); group++) {
      sketches[group] = newSketch.apply(group);
      grow(sketches[group].heapBytes());
    }
    return groups.groupsOfLastRows();
  }
}
