package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every proxy does: to one identity it is the clusters behind it, and their datasets. */
public abstract class ProxyContract extends ControllerContract {
  protected static final Identity USER = new Identity("ana");

  protected abstract Proxy proxy();

  @Override
  protected final StorageNode node() {
    return new StorageNode() {
      @Override
      public String name() {
        return "proxy";
      }

      @Override
      public Write beginWrite(WriteRequest request) {
        return proxy().beginWrite(USER, request);
      }

      @Override
      public List<Position> positions(String datasetId, String prefix) {
        return proxy().positions(USER, datasetId, prefix);
      }

      @Override
      public ChangeReport change(DatasetChange change) {
        return proxy().change(USER, change);
      }

      @Override
      public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
        return proxy().dispatch(USER, request, lifecycle);
      }
    };
  }

  @Test
  void aCreatedDatasetIsListedAndEmpty() {
    proxy().createDataset(USER, Events.SCHEMA);
    assertThat(proxy().datasets(USER)).containsExactly(Events.SCHEMA);
    assertThat(census()).isEmpty();
  }

  @Test
  void aDatasetIsFoundInAnyLetterCase() {
    proxy().createDataset(USER, Events.SCHEMA);
    assertThat(proxy().dataset(USER, "EVENTS")).hasValue(Events.SCHEMA);
    assertThat(proxy().dataset(USER, "event")).isEmpty();
  }

  @Test
  void scanningAnUnknownDatasetIsAnError() {
    Events.assertFails(ErrorCode.UNKNOWN_DATASET, this::census);
  }

  @Test
  void aDiscardedFirstWriteLeavesNoDataset() {
    try (Write write = proxy().beginWrite(USER, Events.SCHEMA, null)) {
      write.append(Events.rows(1, 3));
    }
    assertThat(proxy().dataset(USER, "events")).isEmpty();
  }

  @Test
  void theIdUnderWhichNodesKeepBroadcastsIsRefused() {
    Schema hidden = Events.SCHEMA.broadcasts();
    Events.assertFails(ErrorCode.INVALID_SCHEMA, () -> proxy().createDataset(USER, hidden));
    Events.assertFails(ErrorCode.INVALID_SCHEMA, () -> write(hidden, Events.rows(1, 3)));
  }
}
