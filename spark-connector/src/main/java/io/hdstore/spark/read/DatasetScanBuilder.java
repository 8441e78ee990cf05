package io.hdstore.spark.read;

import io.hdstore.spark.client.Service;
import io.hdstore.spark.dataset.Dataset;
import io.hdstore.spark.pushdown.Select;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.spark.sql.connector.expressions.SortOrder;
import org.apache.spark.sql.connector.expressions.aggregate.Aggregation;
import org.apache.spark.sql.connector.expressions.aggregate.Avg;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownAggregates;
import org.apache.spark.sql.connector.read.SupportsPushDownLimit;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownTopN;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.types.StructType;

/** Takes what Spark offers to push down. An aggregation is taken whole or not at all. */
public final class DatasetScanBuilder
    implements SupportsPushDownV2Filters,
        SupportsPushDownRequiredColumns,
        SupportsPushDownAggregates,
        SupportsPushDownLimit,
        SupportsPushDownTopN {
  private final Service service;
  private final long partitionRows;
  private final boolean pushdown;
  private final List<Predicate> pushed = new ArrayList<>();
  private Select select;
  private boolean meanWouldChange;

  public DatasetScanBuilder(
      Service service, Dataset dataset, long partitionRows, boolean pushdown) {
    this.service = service;
    this.partitionRows = partitionRows;
    this.pushdown = pushdown;
    this.select = Select.all(dataset);
  }

  @Override
  public Predicate[] pushPredicates(Predicate[] predicates) {
    List<Predicate> left = new ArrayList<>();
    for (Predicate predicate : predicates) {
      (take(select.where(predicate)) ? pushed : left).add(predicate);
    }
    return left.toArray(Predicate[]::new);
  }

  @Override
  public Predicate[] pushedPredicates() {
    return pushed.toArray(Predicate[]::new);
  }

  @Override
  public void pruneColumns(StructType wanted) {
    select = select.only(wanted);
  }

  /**
   * After a refusal Spark offers every mean again, as a sum and a count. A sum of 64-bit integers
   * can overflow where their mean does not.
   */
  @Override
  public boolean supportCompletePushDown(Aggregation aggregation) {
    if (pushdown && mayAggregate() && select.aggregated(aggregation).isPresent()) {
      return true;
    }
    for (var function : aggregation.aggregateExpressions()) {
      meanWouldChange |= function instanceof Avg mean && select.mayOverflowASum(mean.column());
    }
    return false;
  }

  @Override
  public boolean pushAggregation(Aggregation aggregation) {
    return mayAggregate() && take(select.aggregated(aggregation));
  }

  @Override
  public boolean pushLimit(int limit) {
    return take(select.first(limit));
  }

  @Override
  public boolean pushTopN(SortOrder[] orders, int limit) {
    return take(select.first(limit, orders));
  }

  @Override
  public boolean isPartiallyPushed() {
    return true;
  }

  @Override
  public Scan build() {
    return new DatasetScan(service, select, partitionRows, Lease.next(service));
  }

  private boolean mayAggregate() {
    return !meanWouldChange && AggregateCheck.passed();
  }

  private boolean take(Optional<Select> next) {
    if (!pushdown || next.isEmpty()) {
      return false;
    }
    select = next.get();
    return true;
  }
}
