package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.scan.ScanPlan;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A count of distinct values: a stage groups by the value too, and its groups are then counted. */
public final class Distinct {
  private final Stage main;
  private final Stage stage;

  /** The main stage's accumulator that holds the count. */
  private final int counter;

  /** The main stage's accumulators that this stage fills on its way. */
  private final int[] carried;

  private Distinct(
      Stage main, List<Expression> keys, Measure measure, int counter, int[] carried, Filter rows) {
    this.main = main;
    this.counter = counter;
    this.carried = carried;
    stage =
        new Stage(
            main.plan,
            Stream.concat(keys.stream(), Stream.of(measure.argument())).toList(),
            IntStream.of(carried).mapToObj(main.accumulators::get).toList(),
            rows);
  }

  /** One that reads only the rows whose value counts. */
  static Distinct alone(Stage main, List<Expression> keys, Measure measure, int counter) {
    return new Distinct(main, keys, measure, counter, new int[0], counted(measure, main.plan));
  }

  /** One that reads every row, so that the main stage need read none. The measure has no filter. */
  static Distinct carrying(
      Stage main, List<Expression> keys, Measure measure, int counter, int[] carried) {
    return new Distinct(main, keys, measure, counter, carried, Verdict.EVERY_ROW);
  }

  private static Filter counted(Measure measure, ScanPlan plan) {
    Expression present =
        plan.span(measure.argument()).nullable()
            ? new Expression.Not(new Expression.IsNull(measure.argument()))
            : Expression.TRUE;
    return Filter.of(new Expression.And(List.of(measure.filter(), present)));
  }

  public Stage stage() {
    return stage;
  }

  /** Counts each of this stage's groups in its group of the main stage. */
  public void count(Groups values, Grouping grouping, int worker) {
    long[][] columns = main.shape.identities(Math.min(Page.ROWS, values.size()));
    int states = main.shape.keyWords();
    for (int from = 0; from < values.size(); from += Page.ROWS) {
      int count = Math.min(Page.ROWS, values.size() - from);
      main.keys.copyFrom(values.columns(), from, count, columns);
      stage.keys.markPresent(
          main.keys.size(), values.columns(), from, count, columns[states + counter]);
      for (int i = 0; i < carried.length; i++) {
        long[] partial = values.columns()[stage.shape.keyWords() + i];
        System.arraycopy(partial, from, columns[states + carried[i]], 0, count);
      }
      grouping.add(worker, columns, 0, count);
    }
  }
}
