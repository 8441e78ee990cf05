package io.hdstore.application.node;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;

/** Passes every call on, for a subclass that changes some requests on their way. */
public abstract class ForwardingNode implements StorageNode {
  private final StorageNode node;

  protected ForwardingNode(StorageNode node) {
    this.node = node;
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
    return node.dispatch(request, lifecycle);
  }
}
