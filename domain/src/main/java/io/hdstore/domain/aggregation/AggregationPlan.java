package io.hdstore.domain.aggregation;

import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.ColumnBuilder;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Spans;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.scan.ColumnTest;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.scan.TopRows;
import io.hdstore.domain.statistics.Sketch;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The stages of an aggregation, and how their groups become rows. */
public final class AggregationPlan {
  /**
   * A stage that makes a sketch for each group, and the accumulator of the main stage that holds
   * one more than the symbol of its bytes, or 0 for no values.
   */
  public record Sketched(Stage stage, Measure measure, int accumulator) {}

  /** It takes nothing from rows, and is unlike every accumulator that measures may share. */
  private static final Accumulator FILLED_LATER =
      new Accumulator(Fold.ADD, new Expression.Constant(Kind.WHOLE, null), Expression.FALSE);

  private static final int MAX_CARRIED = 3;

  private final ScanPlan plan;
  private final Scan.Aggregation aggregation;
  private final Stage main;
  private final List<Distinct> distincts = new ArrayList<>();
  private final List<Sketched> sketches = new ArrayList<>();
  private final List<Quantiles> quantiles = new ArrayList<>();
  private final List<BiFunction<Groups, Symbols, Column>> measures = new ArrayList<>();
  private final Map<Integer, MeasurePlan> foldedByColumn = new HashMap<>();
  private boolean mainReadsData;

  /**
   * @throws ScanDeclined if a key or a measure might not be computed exactly
   */
  public AggregationPlan(ScanPlan plan, Scan.Aggregation aggregation) {
    this.plan = plan;
    this.aggregation = aggregation;
    List<Expression> keys = aggregation.keys();
    int firstState = new KeyLayout(keys, plan).shape(List.of(), -1).keyWords();
    List<Accumulator> accumulators = new ArrayList<>();
    Map<Integer, Measure> distinctByCounter = new LinkedHashMap<>();
    mainReadsData = aggregation.measures().isEmpty();
    for (Measure measure : aggregation.measures()) {
      if (measure.aggregate().isQuantile()) {
        addQuantile(measure, accumulators.size(), firstState);
        accumulators.addAll(List.of(FILLED_LATER, FILLED_LATER));
        continue;
      }
      if (measure.aggregate() != Measure.Aggregate.COUNT_DISTINCT && !measure.isSketch()) {
        MeasurePlan folded = new MeasurePlan(measure, plan, !keys.isEmpty(), accumulators);
        foldedByColumn.put(keys.size() + measures.size(), folded);
        measures.add((groups, _) -> folded.finish(groups, firstState));
        mainReadsData = true;
        continue;
      }
      int position = accumulators.size();
      accumulators.add(FILLED_LATER);
      if (measure.isSketch()) {
        addSketch(measure, position, firstState);
        continue;
      }
      measures.add(
          (groups, _) ->
              Column.Longs.of(
                  Arrays.copyOf(groups.columns()[firstState + position], groups.size())));
      distinctByCounter.put(position, measure);
    }
    main = new Stage(plan, keys, accumulators, Verdict.EVERY_ROW);
    addDistincts(distinctByCounter);
  }

  private void addDistincts(Map<Integer, Measure> byCounter) {
    List<Expression> keys = aggregation.keys();
    int[] folded =
        IntStream.range(0, main.accumulators.size())
            .filter(position -> !main.accumulators.get(position).equals(FILLED_LATER))
            .toArray();
    boolean carried = false;
    for (Map.Entry<Integer, Measure> entry : byCounter.entrySet()) {
      Measure measure = entry.getValue();
      if (!carried && measure.filter().equals(Expression.TRUE) && isDearToReadAgain(folded)) {
        distincts.add(Distinct.carrying(main, keys, measure, entry.getKey(), folded));
        carried = true;
      } else {
        distincts.add(Distinct.alone(main, keys, measure, entry.getKey()));
        // A group none of whose rows are counted must still appear.
        mainReadsData |= distincts.getLast().stage().filter != Verdict.EVERY_ROW && !keys.isEmpty();
      }
    }
    mainReadsData &= !carried;
  }

  /** Each reading looks up a key's strings anew, which costs more than to carry a few states. */
  private boolean isDearToReadAgain(int[] folded) {
    return folded.length <= MAX_CARRIED
        && aggregation.keys().stream().anyMatch(key -> key.kind() == Kind.BYTES)
        && !main.mayUseSummaries();
  }

  private void addQuantile(Measure measure, int position, int firstState) {
    if (quantiles.stream().noneMatch(known -> known.serves(measure))) {
      quantiles.add(new Quantiles(sketching(measure), measure));
    }
    quantiles.stream()
        .filter(known -> known.serves(measure))
        .forEach(known -> known.add(measure, firstState + position));
    measures.add(
        (groups, _) ->
            Quantiles.finish(
                measure,
                groups.columns()[firstState + position],
                groups.columns()[firstState + position + 1],
                groups.size()));
  }

  private Stage sketching(Measure measure) {
    Kind kind = measure.argument().kind();
    Spans.require(
        kind == Kind.WHOLE
            ? plan.span(measure.argument()).isNarrow()
            : kind == Kind.REAL && measure.aggregate() != Measure.Aggregate.TIMELINE,
        "only longs and doubles are sketched");
    Filter sketched = Filter.of(measure.filter());
    mainReadsData |= sketched != Verdict.EVERY_ROW && !aggregation.keys().isEmpty();
    return new Stage(plan, aggregation.keys(), List.of(), sketched);
  }

  private void addSketch(Measure measure, int position, int firstState) {
    sketches.add(new Sketched(sketching(measure), measure, position));
    measures.add(
        (groups, symbols) -> {
          ColumnBuilder column = new ColumnBuilder(Kind.BYTES, groups.size());
          long[] held = groups.columns()[firstState + position];
          for (int group = 0; group < groups.size(); group++) {
            if (held[group] == 0) {
              column.addNull();
            } else {
              symbols.copyTo(column, Kind.BYTES, held[group] - 1);
            }
          }
          return column.build();
        });
  }

  public ScanPlan scanPlan() {
    return plan;
  }

  List<Scan.GroupTest> tests() {
    return aggregation.having();
  }

  public Stage main() {
    return main;
  }

  /** False if the main stage gets all it needs from the other stages. */
  public boolean mainReadsData() {
    return mainReadsData;
  }

  public List<Distinct> distincts() {
    return distincts;
  }

  public List<Sketched> sketches() {
    return sketches;
  }

  public List<Quantiles> quantiles() {
    return quantiles;
  }

  public boolean hasOtherStages() {
    return !distincts.isEmpty() || !sketches.isEmpty() || !quantiles.isEmpty();
  }

  /** At least as many groups as there are. */
  public long groupBound() {
    return Math.clamp(plan.rows(), 1, 1L << Math.min(62, main.shape.keyBits()));
  }

  /** The accumulator that is the column's value and never falls as rows are added, or -1. */
  int risingAccumulator(int column, boolean nullsFirst) {
    MeasurePlan measure = foldedByColumn.get(column);
    return measure == null ? -1 : measure.risingAccumulator(plan, nullsFirst);
  }

  /** Without keys there is one group even if there is no row. */
  public void addStandingGroup(Grouping grouping) {
    if (aggregation.keys().isEmpty()) {
      grouping.add(0, main.shape.identities(1), 0, 1);
    }
  }

  /** Hands each group's sketch to its group of the main stage. */
  public void keep(Sketched sketched, SketchFeeder found, Symbols symbols, Grouping grouping) {
    int column = main.shape.keyWords() + sketched.accumulator();
    keep(
        found.groups(),
        grouping,
        (group, columns, row) -> {
          Sketch sketch = found.sketchOf(group);
          columns[column][row] =
              sketch.isEmpty() ? 0 : 1 + symbols.of(new Value.Bytes(sketch.toBytes()));
        });
  }

  /** The same for each group's quantiles, from their two readings. */
  public void keep(Quantiles wanted, SketchFeeder first, SketchFeeder second, Grouping grouping) {
    keep(
        first.groups(),
        grouping,
        (group, columns, row) ->
            wanted.write(first.sketchOf(group), second.sketchOf(group), columns, row));
  }

  private interface StateWriter {
    void write(int group, long[][] columns, int row);
  }

  private void keep(Groups groups, Grouping grouping, StateWriter states) {
    long[][] columns = main.shape.identities(Math.min(Page.ROWS, groups.size()));
    for (int from = 0; from < groups.size(); from += Page.ROWS) {
      int count = Math.min(Page.ROWS, groups.size() - from);
      main.keys.copyFrom(groups.columns(), from, count, columns);
      for (int row = 0; row < count; row++) {
        states.write(from + row, columns, row);
      }
      grouping.add(0, columns, 0, count);
    }
  }

  /** The groups that pass the scan's tests. */
  public Groups having(Groups groups, Symbols symbols) {
    Groups kept = groups;
    for (Scan.GroupTest test : aggregation.having()) {
      kept = kept.take(find(test.column(), new ColumnTest(test.values(), false), kept, symbols));
    }
    return kept;
  }

  public Rows rows(Groups groups, Symbols symbols) {
    return new Rows(
        groups.size(),
        IntStream.range(0, main.keys.size() + measures.size())
            .mapToObj(column -> column(column, groups, symbols))
            .toList());
  }

  /** Adds the groups that can still be among the first, and finishes no others. */
  public void offer(Groups groups, Symbols symbols, TopRows top) {
    // Sorting a few groups gives a cutoff that spares sorting the others.
    boolean samples =
        top.cutoff() == null && plan.scan().limit() < Page.ROWS / 2 && groups.size() > Page.ROWS;
    if (samples) {
      top.add(rows(new Groups(groups.columns(), Page.ROWS), symbols));
    }
    ColumnTest cutoff = top.cutoff();
    if (cutoff == null) {
      top.add(rows(groups, symbols));
      return;
    }
    int[] positions =
        Arrays.stream(find(top.firstKey().column(), cutoff, groups, symbols))
            .filter(position -> !samples || position >= Page.ROWS)
            .toArray();
    if (positions.length > 0) {
      top.add(rows(groups.take(positions), symbols));
    }
  }

  private int[] find(int column, ColumnTest test, Groups groups, Symbols symbols) {
    return test.find(column(column, groups, symbols), aggregation.kinds().get(column));
  }

  private Column column(int column, Groups groups, Symbols symbols) {
    int keys = main.keys.size();
    return column < keys
        ? main.keys.unpack(column, groups, symbols)
        : measures.get(column - keys).apply(groups, symbols);
  }
}
