package io.hdstore.domain.aggregation;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.evaluation.Cursor;
import io.hdstore.domain.evaluation.Evaluator;
import io.hdstore.domain.evaluation.Node;
import io.hdstore.domain.evaluation.Span;
import io.hdstore.domain.evaluation.Symbols;
import io.hdstore.domain.evaluation.Vector;
import io.hdstore.domain.expression.Comparison;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.scan.Selector;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.summary.Summary;
import io.hdstore.domain.value.Kind;
import java.util.Arrays;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.IntConsumer;
import org.jspecify.annotations.Nullable;

/** One thread's work in a stage: it turns a block's rows, or a summary's cells, into input. */
public final class Feeder {
  private final Stage stage;
  private final Cursor cursor = new Cursor();
  private final Evaluator evaluator;
  private final Selector selector;
  private final @Nullable SummaryUse summaries;
  private final Node[] keys;
  private final @Nullable Sieve sieve;
  private final Node[] roughKeys;
  private final Node[] fromRows;
  private Node @Nullable [] fromCells;
  private final long[][] columns;
  private final long[][] withoutNulls;

  /** What to take from the block or the summary that the cursor is in. */
  private record Reading(Filter filter, long[] constantWords, int[] varyingKeys, Node[] inputs) {}

  /**
   * @param sieve takes the rows until it is filled, and from then on lets only some through
   */
  public Feeder(Stage stage, Symbols symbols, QueryContext context, @Nullable Sieve sieve) {
    this.sieve = sieve;
    this.stage = stage;
    evaluator = new Evaluator(cursor, symbols, this::spanOf);
    selector = new Selector(cursor, evaluator, context.lifecycle());
    summaries = context.useSummaries() ? new SummaryUse(stage) : null;
    keys = new Node[stage.keys.size()];
    Arrays.setAll(keys, key -> evaluator.ordered(stage.keys.expression(key)));
    roughKeys = sieve == null ? keys : roughKeys(symbols);
    fromRows = inputs(Accumulator::fromRows);
    columns = new long[stage.shape.width()][];
    Arrays.setAll(columns, column -> new long[column < stage.shape.keyWords() ? Page.ROWS : 0]);
    withoutNulls = new long[fromRows.length][0];
  }

  public void feed(
      ScanPlan.Candidate candidate, ScanCounters counters, Grouping grouping, int worker) {
    Block block = candidate.block();
    Filter filter = stage.filterFor(candidate, counters);
    if (filter == Verdict.NO_ROW) {
      return;
    }

    Summary summary = summaries == null ? null : summaries.find(block, filter, cursor.scratch());
    Node[] inputs = fromRows;
    if (summary == null) {
      counters.scanned(block);
      cursor.open(block);
    } else {
      counters.summarized();
      cursor.open(summary.cells(), summary::open);
      if (fromCells == null) {
        fromCells = inputs(accumulator -> Objects.requireNonNull(accumulator.fromCells()));
      }
      inputs = fromCells;
    }
    long[] constantWords = new long[stage.shape.keyWords()];
    int[] varying = stage.keys.packConstants(block.header(), constantWords);
    Reading reading = new Reading(filter, constantWords, varying, inputs);
    IntConsumer toGroups = count -> grouping.add(worker, columns, 0, count);
    if (sieve != null && sieve.isFilled()) {
      readHeavy(reading, sieve, worker, toGroups);
      return;
    }
    read(
        reading,
        summary == null && varying.length > 0
            ? new BlockGroups(
                stage, cursor, evaluator, block.header(), varying, grouping.hashesKeys())
            : null,
        sieve == null ? toGroups : count -> sieve.add(worker, columns, count));
  }

  /** Tells the sink how many rows the columns hold, each time it has filled them. */
  private void read(Reading reading, @Nullable BlockGroups early, IntConsumer sink) {
    selector.forEachPage(
        reading.filter(),
        (page, _, count) -> {
          if (early != null && early.takes(page, count)) {
            fillStates(reading.inputs(), count, count);
            early.add(columns, count);
          } else {
            sink.accept(fill(reading, roughKeys, count));
          }
        });
    if (early != null && early.hasRows()) {
      Node[] keyNodes = early.keysOfGroups(roughKeys);
      early.forEachPage(
          columns,
          count -> {
            fillKeys(reading, keyNodes, count);
            sink.accept(count);
          });
    }
  }

  /** The same for only the rows that the sieve lets through. */
  private void readHeavy(Reading reading, Sieve filled, int worker, IntConsumer sink) {
    selector.forEachPage(
        reading.filter(),
        (page, positions, count) -> {
          fillKeys(reading, roughKeys, count);
          if (count == Page.rowsIn(page, cursor.rows())) {
            Page.selectAll(positions, count);
          }
          int kept = filled.keep(worker, columns, positions, count);
          if (kept > 0) {
            cursor.select(page, positions, kept);
            sink.accept(fill(reading, keys, kept));
          }
        });
  }

  /** What {@link #feed} will read of the candidate's data. */
  public Need need(ScanPlan.Candidate candidate) {
    Block block = candidate.block();
    Filter filter = stage.filterFor(candidate, new ScanCounters(stage.plan));
    if (filter == Verdict.NO_ROW
        || (summaries != null && summaries.find(block, filter, cursor.scratch()) != null)) {
      return Need.NOTHING;
    }
    int[] varying = stage.keys.packConstants(block.header(), new long[stage.shape.keyWords()]);
    return stage.need(filter, varying, stage.accumulators.stream().map(Accumulator::fromRows));
  }

  /** A key that may compare symbols needs the true ones. */
  private Node[] roughKeys(Symbols symbols) {
    Evaluator rough = new Evaluator(cursor, symbols.rough(), this::spanOf);
    Node[] nodes = keys.clone();
    for (int key = 0; key < nodes.length; key++) {
      Expression expression = stage.keys.expression(key);
      if (mayBeRough(expression)) {
        nodes[key] = rough.ordered(expression);
      }
    }
    return nodes;
  }

  private static boolean mayBeRough(Expression key) {
    return switch (key) {
      case Expression.FieldValue _ -> true;
      case Expression.Network network -> network.operand() instanceof Expression.FieldValue;
      case Expression.Choice choice ->
          choice.kind() == Kind.ADDRESS
              && !equatesSymbols(choice.condition())
              && mayBeRough(choice.then())
              && mayBeRough(choice.otherwise());
      default -> false;
    };
  }

  private static boolean equatesSymbols(Expression expression) {
    return (expression instanceof Expression.Compare compare
            && compare.comparison() == Comparison.EQUAL)
        || expression.operands().stream().anyMatch(Feeder::equatesSymbols);
  }

  /** Fills the columns, and returns their rows: only one, if all the rows are in one group. */
  private int fill(Reading reading, Node[] keyNodes, int count) {
    int rows = reading.varyingKeys().length == 0 ? 1 : count;
    fillKeys(reading, keyNodes, rows);
    fillStates(reading.inputs(), count, rows);
    return rows;
  }

  private void fillKeys(Reading reading, Node[] keyNodes, int count) {
    stage.keys.pack(reading.constantWords(), reading.varyingKeys(), keyNodes, columns, count);
  }

  private void fillStates(Node[] inputs, int count, int rows) {
    for (int i = 0; i < inputs.length; i++) {
      Vector input = inputs[i].evaluate();
      long[] values = input.hasNulls() ? replaceNulls(i, input, count) : input.values;
      columns[stage.shape.keyWords() + i] =
          rows == count ? values : new long[] {stage.shape.folds().get(i).reduce(values, count)};
    }
  }

  /** A summary's statistics are longs or doubles, of which nothing more is known. */
  private Span spanOf(Field field) {
    if (field.id() >= 0) {
      return stage.plan.span(field);
    }
    return field.kind() == Kind.REAL
        ? Span.ANY_REAL
        : Span.of(Long.MIN_VALUE, Long.MAX_VALUE, true);
  }

  private long[] replaceNulls(int accumulator, Vector input, int count) {
    long[] out = withoutNulls[accumulator];
    if (out.length == 0) {
      out = new long[Page.ROWS];
      withoutNulls[accumulator] = out;
    }
    long identity = stage.shape.folds().get(accumulator).identity;
    long[] nulls = input.nulls();
    for (int i = 0; i < count; i++) {
      out[i] = input.values[i] ^ ((input.values[i] ^ identity) & -nulls[i]);
    }
    return out;
  }

  private Node[] inputs(Function<Accumulator, Expression> input) {
    return stage.accumulators.stream()
        .map(
            each ->
                each.fold() == Fold.ADD_REAL
                    ? evaluator.node(input.apply(each))
                    : evaluator.ordered(input.apply(each)))
        .toArray(Node[]::new);
  }
}
