package io.hdstore.adapters.pgwire;

import io.hdstore.domain.query.QueryLifecycle;
import org.jspecify.annotations.Nullable;

/** The query that a connection is working on, for other threads to cancel. */
final class RunningQuery {
  private volatile @Nullable QueryLifecycle current;
  private volatile boolean abandoned;

  void begin(QueryLifecycle lifecycle) {
    current = lifecycle;
    if (abandoned) {
      lifecycle.cancel();
    }
  }

  void end() {
    current = null;
  }

  void cancel() {
    QueryLifecycle lifecycle = current;
    if (lifecycle != null) {
      lifecycle.cancel();
    }
  }

  /** Cancels this query and every later one, because the client has gone. */
  void abandon() {
    abandoned = true;
    cancel();
  }
}
