package io.hdstore.application.dispatch;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;

/** The port through which a caller receives the results of its queries, and of no others. */
public interface ResultListener {
  ReturnAddress address();

  /**
   * Accepts results for the query until its lifecycle ends. It comes before the dispatch.
   *
   * @throws HdException if a query with this ID is armed
   */
  Inbox arm(long queryId, QueryLifecycle lifecycle);

  interface Inbox {
    /**
     * The share as the node prepared it. Opening it sets the node to work without waiting, and a
     * stream that loses its node fails with the node's name.
     */
    PreparedScan scan(int scanId, Share share);
  }
}
