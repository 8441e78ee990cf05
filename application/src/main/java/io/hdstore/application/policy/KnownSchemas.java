package io.hdstore.application.policy;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.util.List;

/** A remote proxy, for a door that hears of schemas and policies from the DMS itself. */
public record KnownSchemas(Proxy proxy, Registry registry, Policies policies) implements Proxy {
  @Override
  public List<Schema> datasets(Identity identity) {
    return policies.of(identity).visible(registry.datasets());
  }

  @Override
  public void refresh(Identity identity) {
    registry.refresh();
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    proxy.createDataset(identity, schema);
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    return proxy.beginWrite(identity, request);
  }

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    return proxy.positions(identity, datasetId, prefix);
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    return proxy.change(identity, change);
  }

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    return proxy.dispatch(identity, request, lifecycle);
  }
}
