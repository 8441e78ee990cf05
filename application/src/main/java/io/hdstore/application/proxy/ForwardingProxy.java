package io.hdstore.application.proxy;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** Passes every call on, for a subclass that changes some of them or where they go. */
public abstract class ForwardingProxy implements Proxy {
  /** Where the next call goes. */
  protected abstract Proxy delegate();

  @Override
  public List<Schema> datasets(Identity identity) {
    return delegate().datasets(identity);
  }

  @Override
  public void refresh(Identity identity) {
    delegate().refresh(identity);
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    delegate().createDataset(identity, schema);
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    return delegate().beginWrite(identity, request);
  }

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    return delegate().positions(identity, datasetId, prefix);
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    return delegate().change(identity, change);
  }

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    return delegate().dispatch(identity, request, lifecycle);
  }
}
