package io.hdstore.bootstrap.cluster;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;

/** Holds other processes' queries to this one's memory limit. */
final class LimitedNode implements StorageNode {
  private final StorageNode node;
  private final long memoryLimit;

  LimitedNode(StorageNode node, long memoryLimit) {
    this.node = node;
    this.memoryLimit = memoryLimit;
  }

  @Override
  public String name() {
    return node.name();
  }

  @Override
  public Write beginWrite(WriteRequest request) {
    return node.beginWrite(request);
  }

  @Override
  public List<Position> positions(String datasetId, String prefix) {
    return node.positions(datasetId, prefix);
  }

  @Override
  public ChangeReport change(DatasetChange change) {
    return node.change(change);
  }

  @Override
  public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
    return node.dispatch(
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
