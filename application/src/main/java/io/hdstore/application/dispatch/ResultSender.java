package io.hdstore.application.dispatch;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The port through which a storage node sends results straight to a query's caller. */
public interface ResultSender {
  /** Makes ready to send, without waiting. An ending of the lifecycle ends every stream. */
  Outlet connect(QueryRequest query, String node, QueryLifecycle lifecycle);

  interface Outlet {
    /**
     * Lets the caller read the scan, as often as it likes. The future fails within seconds, naming
     * the return address, if the caller cannot be reached there. Until the caller has opened it,
     * another offer with this ID replaces it.
     */
    CompletableFuture<@Nullable Void> offer(int scanId, PreparedScan scan);
  }
}
