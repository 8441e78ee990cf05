package io.hdstore.application.dispatch;

import io.hdstore.domain.query.QueryContext;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What every role knows about a query.
 *
 * @param id distinct among the queries that one listener has armed
 * @param weight its share of a busy storage node's time, from 1 to 255
 * @param clusters those that the query is sent to, so that a controller can refuse a sender who has
 *     not heard of a new one; empty if the caller means to ask only some
 * @param partial whether the caller would rather go without a cluster that is down than fail
 * @param hold null for a query with a snapshot of its own
 */
public record QueryRequest(
    long id,
    ReturnAddress returnAddress,
    int weight,
    long memoryBudget,
    boolean useSummaries,
    Set<String> clusters,
    boolean partial,
    @Nullable Hold hold) {
  public QueryRequest {
    QueryContext.checkWeight(weight);
    clusters = Set.copyOf(clusters);
  }

  public QueryRequest(
      long id,
      ReturnAddress returnAddress,
      int weight,
      long memoryBudget,
      boolean useSummaries,
      Set<String> clusters) {
    this(id, returnAddress, weight, memoryBudget, useSummaries, clusters, false, null);
  }

  public QueryRequest sentTo(Set<String> everyCluster) {
    return new QueryRequest(
        id, returnAddress, weight, memoryBudget, useSummaries, everyCluster, partial, hold);
  }

  public QueryRequest with(@Nullable Hold other) {
    return new QueryRequest(
        id, returnAddress, weight, memoryBudget, useSummaries, clusters, partial, other);
  }

  /** The request as it may be believed from this user, who reaches only their own snapshots. */
  public QueryRequest from(String user) {
    return hold == null ? this : with(hold.ownedBy(user));
  }
}
