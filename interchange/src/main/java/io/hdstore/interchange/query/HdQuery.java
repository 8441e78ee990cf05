package io.hdstore.interchange.query;

import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.domain.batch.BatchId;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which records of a dataset to send, and where. Start with {@link #of}; each further step gives a
 * new value.
 *
 * @param id distinct among a client's running queries, or 0 for the client to pick one
 * @param batches the batches to read; none means all, which needs {@code fullScan}
 * @param subQueries a record is sent, once, if it passes any; with none, every record is
 * @param columns the fields to send, or none for all
 * @param returnAddress null until a client has armed its listener
 * @param qos the query's share of a busy storage node's time, from 1 to 255
 * @param verifyHash whether each result carries a hash that the client checks
 */
public record HdQuery(
    long id,
    String dataset,
    List<BatchRange> batches,
    List<SubQuery> subQueries,
    List<String> columns,
    @Nullable ReturnAddress returnAddress,
    int qos,
    boolean verifyHash,
    boolean fullScan) {
  public static final int MAX_FILTERS = 1024;

  /** The ID of a query's only scan. */
  public static final int SCAN_ID = 1;

  public HdQuery {
    batches = List.copyOf(batches);
    subQueries = List.copyOf(subQueries);
    columns = List.copyOf(columns);
    QueryContext.checkWeight(qos);
    if (id < 0) {
      throw invalid("its ID cannot be negative");
    }
    if (subQueries.stream().mapToLong(each -> each.filters().size()).sum() > MAX_FILTERS) {
      throw invalid("it has more than " + MAX_FILTERS + " filters. Give one filter many values");
    }
  }

  public static HdQuery of(String dataset) {
    return new HdQuery(0, dataset, List.of(), List.of(), List.of(), null, 1, false, false);
  }

  /** Adds the records from {@code start} up to, and without, {@code end}. */
  public HdQuery window(Instant start, Instant end) {
    return batches(List.of(new BatchRange.Window(start, end)));
  }

  /** Adds these batches. */
  public HdQuery batchIds(Collection<? extends BatchId> ids) {
    return batches(ids.stream().map(BatchRange::of).toList());
  }

  /** Adds these ranges of batches. */
  public HdQuery batches(List<BatchRange> more) {
    return new HdQuery(
        id,
        dataset,
        join(batches, more),
        subQueries,
        columns,
        returnAddress,
        qos,
        verifyHash,
        fullScan);
  }

  /** Keeps only the records that also pass all these filters. */
  public HdQuery where(Filter... filters) {
    SubQuery more = new SubQuery(List.of(filters));
    return withSubQueries(
        subQueries.isEmpty()
            ? List.of(more)
            : subQueries.stream()
                .map(each -> new SubQuery(join(each.filters(), more.filters())))
                .toList());
  }

  /** Adds a sub-query, whose records are sent besides those of the others. */
  public HdQuery orWhere(Filter... filters) {
    return withSubQueries(join(subQueries, List.of(new SubQuery(List.of(filters)))));
  }

  /** Sends only these fields, in this order. */
  public HdQuery select(String... fields) {
    return new HdQuery(
        id,
        dataset,
        batches,
        subQueries,
        List.of(fields),
        returnAddress,
        qos,
        verifyHash,
        fullScan);
  }

  public HdQuery withId(long other) {
    return new HdQuery(
        other, dataset, batches, subQueries, columns, returnAddress, qos, verifyHash, fullScan);
  }

  public HdQuery returningTo(ReturnAddress address) {
    return new HdQuery(
        id, dataset, batches, subQueries, columns, address, qos, verifyHash, fullScan);
  }

  public HdQuery withQos(int weight) {
    return new HdQuery(
        id, dataset, batches, subQueries, columns, returnAddress, weight, verifyHash, fullScan);
  }

  public HdQuery verifyingHashes() {
    return new HdQuery(
        id, dataset, batches, subQueries, columns, returnAddress, qos, true, fullScan);
  }

  /** Lets a query that names no batches read them all. */
  public HdQuery acknowledgeFullScan() {
    return new HdQuery(
        id, dataset, batches, subQueries, columns, returnAddress, qos, verifyHash, true);
  }

  /**
   * What the storage nodes are asked.
   *
   * @throws HdException if a field or a value does not fit the schema, or if the query would read
   *     every batch without having acknowledged it
   */
  public Scan toScan(Schema schema) {
    return new QueryTranslation(schema).scan(this);
  }

  /**
   * What every role is told about the query.
   *
   * @throws HdException if it has no ID or no return address yet
   */
  public QueryRequest toRequest(long memoryBudget) {
    if (id == 0 || returnAddress == null) {
      throw invalid("it needs the query_id and the return_address of a listener that is armed");
    }
    return new QueryRequest(id, returnAddress, qos, memoryBudget, true, Set.of());
  }

  private HdQuery withSubQueries(List<SubQuery> all) {
    return new HdQuery(
        id, dataset, batches, all, columns, returnAddress, qos, verifyHash, fullScan);
  }

  private static <T> List<T> join(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  static HdException invalid(String rule) {
    return new HdException(ErrorCode.INVALID_REQUEST, "Cannot use the query: " + rule);
  }
}
