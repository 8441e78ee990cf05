package io.hdstore.bootstrap.cluster;

import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.node.ForwardingNode;
import io.hdstore.application.node.StorageNode;
import io.hdstore.domain.query.QueryLifecycle;

/** Holds other processes' queries to this one's memory limit. */
final class LimitedNode extends ForwardingNode {
  private final long memoryLimit;

  LimitedNode(StorageNode node, long memoryLimit) {
    super(node);
    this.memoryLimit = memoryLimit;
  }

  @Override
  public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
    return super.dispatch(
        new QueryRequest(
            request.id(),
            request.returnAddress(),
            request.weight(),
            Math.clamp(request.memoryBudget(), 0, memoryLimit),
            request.useSummaries(),
            request.clusters(),
            request.partial(),
            request.hold()),
        lifecycle);
  }
}
