package io.hdstore.adapters.web.health;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;

/** Counts the records that writes commit. */
final class MeteredProxy implements Proxy {
  private final Proxy proxy;
  private final Counter written;

  MeteredProxy(Proxy proxy, MeterRegistry registry) {
    this.proxy = proxy;
    written =
        Counter.builder("hdstore.records.written")
            .description("Records that were committed")
            .register(registry);
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return proxy.datasets(identity);
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    proxy.createDataset(identity, schema);
  }

  @Override
  public void refresh(Identity identity) {
    proxy.refresh(identity);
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

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    return new ForwardingWrite(proxy.beginWrite(identity, request)) {
      @Override
      public Receipt commit() {
        Receipt receipt = super.commit();
        written.increment(receipt.duplicate() ? 0 : (double) receipt.records());
        return receipt;
      }
    };
  }
}
