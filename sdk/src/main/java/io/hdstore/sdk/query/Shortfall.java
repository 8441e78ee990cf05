package io.hdstore.sdk.query;

import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.ForwardingDispatch;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import org.jspecify.annotations.Nullable;

/** Lets a query that allows it go on without the nodes that fail, and keeps their errors. */
final class Shortfall {
  private static final Set<ErrorCode> OF_ONE_NODE =
      Set.of(ErrorCode.UPSTREAM_UNAVAILABLE, ErrorCode.DAMAGED_FILE, ErrorCode.STORAGE_FAILED);

  private final QueryLifecycle lifecycle;
  private final Map<String, NodeError> errors = new ConcurrentSkipListMap<>();

  /** The scans that only give records. Groups that a node left half sent could not be merged. */
  private final Set<Integer> divisible = ConcurrentHashMap.newKeySet();

  private volatile boolean allowed;

  Shortfall(QueryLifecycle lifecycle) {
    this.lifecycle = lifecycle;
  }

  void allow() {
    allowed = true;
  }

  boolean isAllowed() {
    return allowed;
  }

  List<NodeError> errors() {
    return List.copyOf(errors.values());
  }

  /** The shares that can be read. Without any, or without leave, a missing one is an error. */
  List<Share> present(ScanRequest request, List<Share> shares) {
    List<Share> present = shares.stream().filter(share -> share.failure() == null).toList();
    for (Share share : shares) {
      String failure = share.failure();
      if (failure != null) {
        if (!allowed || present.isEmpty()) {
          throw new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, failure);
        }
        errors.putIfAbsent(share.node(), new NodeError(share.node(), failure));
      }
    }
    if (request.scan().output() instanceof Scan.Projection) {
      divisible.add(request.id());
    }
    return present;
  }

  Dispatch watch(Dispatch dispatch) {
    return new ForwardingDispatch(dispatch) {

      @Override
      public CompletableFuture<List<Share>> prepare(ScanRequest request) {
        return dispatch.prepare(request).thenApply(shares -> present(request, shares));
      }

      @Override
      public CompletableFuture<Manifest> manifest(ScanRequest request) {
        return dispatch.manifest(request);
      }
    };
  }

  ResultListener.Inbox watch(ResultListener.Inbox inbox) {
    return (scanId, share) ->
        allowed && divisible.contains(scanId)
            ? inbox.scan(scanId, share).through(stream -> nextOrEnd(share.node(), stream))
            : inbox.scan(scanId, share);
  }

  private @Nullable Rows nextOrEnd(String node, RowStream stream) {
    try {
      return errors.containsKey(node) ? null : stream.next();
    } catch (HdException failure) {
      lifecycle.checkRunning();
      if (!OF_ONE_NODE.contains(failure.code())) {
        throw failure;
      }
      errors.putIfAbsent(node, new NodeError(node, failure.getMessage()));
      return null;
    }
  }
}
