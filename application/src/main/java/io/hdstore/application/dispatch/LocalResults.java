package io.hdstore.application.dispatch;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Hands results from storage nodes to callers in the same process, who read the scans themselves.
 */
public final class LocalResults implements ResultSender, ResultListener {
  private record Offer(String node, int scanId) {}

  private final Map<Long, Map<Offer, PreparedScan>> armed = new ConcurrentHashMap<>();

  @Override
  public ReturnAddress address() {
    return ReturnAddress.THIS_PROCESS;
  }

  @Override
  public Inbox arm(long queryId, QueryLifecycle lifecycle) {
    Map<Offer, PreparedScan> offers = new ConcurrentHashMap<>();
    if (armed.putIfAbsent(queryId, offers) != null) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A query with the ID " + queryId + " is already running");
    }
    lifecycle.onEnd(() -> armed.remove(queryId));
    return (scanId, share) -> Objects.requireNonNull(offers.get(new Offer(share.node(), scanId)));
  }

  @Override
  public Outlet connect(QueryRequest query, String node, QueryLifecycle lifecycle) {
    return (scanId, scan) -> {
      Map<Offer, PreparedScan> offers = armed.get(query.id());
      if (offers == null) {
        return CompletableFuture.<@Nullable Void>failedFuture(
            new HdException(ErrorCode.QUERY_CANCELLED, "Nobody waits for query " + query.id()));
      }
      offers.put(new Offer(node, scanId), scan);
      return CompletableFuture.completedFuture(null);
    };
  }
}
