package io.hdstore.application.gather;

import io.hdstore.application.dispatch.Share;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.function.Consumer;

/**
 * Looks for the filter node's false negatives: batches that it ruled out, and that hold a match all
 * the same. Only the caller sees both the verdict and the rows.
 */
public final class FilterCheck {
  private final Consumer<String> report;
  private FilterVerdict.Mode mode = FilterVerdict.Mode.OFF;
  private ValueSet falseNegatives = ValueSet.NONE;

  /** One that reports to the log. */
  public FilterCheck() {
    this(
        text -> System.getLogger(FilterCheck.class.getName()).log(System.Logger.Level.ERROR, text));
  }

  /**
   * @param report is told of each false negative in a sentence
   */
  public FilterCheck(Consumer<String> report) {
    this.report = report;
  }

  public synchronized FilterVerdict.Mode mode() {
    return mode;
  }

  /** Those found in the rows that have been read. */
  public synchronized ValueSet falseNegatives() {
    return falseNegatives;
  }

  /** Whether the scan's rows say which batch they are from. */
  static boolean canWatch(Scan scan) {
    return scan.output() instanceof Scan.Projection(List<Field> fields)
        && fields.contains(scan.dataset().batchField());
  }

  /** The same rows, checked as they are read if they have the batch field. */
  public PreparedScan watch(Scan scan, Share share, PreparedScan rows) {
    note(share.verdict().mode());
    ValueSet excluded = share.verdict().batches();
    if (excluded.isEmpty() || !canWatch(scan)) {
      return rows;
    }
    int column = ((Scan.Projection) scan.output()).fields().indexOf(scan.dataset().batchField());
    return rows.through(
        stream -> {
          Rows some = stream.next();
          if (some != null) {
            check(scan.dataset(), share.node(), excluded, some.column(column));
          }
          return some;
        });
  }

  private synchronized void note(FilterVerdict.Mode heard) {
    mode = heard == FilterVerdict.Mode.OFF ? mode : heard;
  }

  private void check(Schema dataset, String node, ValueSet excluded, Column batchValues) {
    for (int row = 0; row < batchValues.size(); row++) {
      Value value = Columns.value(batchValues, dataset.batchField().kind(), row);
      if (value != null && excluded.contains(value)) {
        found(dataset, node, value);
      }
    }
  }

  private synchronized void found(Schema dataset, String node, Value value) {
    if (!falseNegatives.contains(value)) {
      falseNegatives = falseNegatives.union(ValueSet.of(Batches.holding(dataset, value)));
      report.accept(
          "The filter node ruled out batch %s of %s on %s, which holds a match"
              .formatted(Batches.startOf(dataset, value), dataset.id(), node));
    }
  }
}
