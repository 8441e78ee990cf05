package io.hdstore.domain.query;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;

/**
 * What all the scans of one statement share.
 *
 * @param memoryBudget the bytes that one scan may hold for groups or sorting
 * @param useSummaries false makes aggregates read rows, which changes only their speed
 * @param weight the query's share of a busy storage node's time
 */
public record QueryContext(
    QueryLifecycle lifecycle, long memoryBudget, boolean useSummaries, int weight) {
  public static final int MAX_WEIGHT = 255;

  public QueryContext {
    checkWeight(weight);
  }

  public QueryContext(QueryLifecycle lifecycle, long memoryBudget, boolean useSummaries) {
    this(lifecycle, memoryBudget, useSummaries, 1);
  }

  public static void checkWeight(int weight) {
    if (weight < 1 || weight > MAX_WEIGHT) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "A query's QoS weight must be 1 to " + MAX_WEIGHT + ", not " + weight);
    }
  }
}
