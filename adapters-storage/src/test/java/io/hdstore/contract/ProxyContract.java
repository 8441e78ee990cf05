package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.node.StorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What every proxy does: to one identity it is the cluster behind it. */
public abstract class ProxyContract extends ControllerContract {
  private static final Identity USER = new Identity("ana");

  protected abstract Proxy proxy();

  @Override
  protected final StorageNode node() {
    return new StorageNode() {
      @Override
      public List<Schema> datasets() {
        return proxy().datasets(USER);
      }

      @Override
      public void createDataset(Schema schema) {
        proxy().createDataset(USER, schema);
      }

      @Override
      public Write beginWrite(Schema dataset, String writeId) {
        return proxy().beginWrite(USER, dataset, writeId);
      }

      @Override
      public Query beginQuery(QueryContext context) {
        return proxy().beginQuery(USER, context);
      }
    };
  }

  @Test
  void aDatasetIsFoundInAnyLetterCase() {
    proxy().createDataset(USER, Events.SCHEMA);
    assertThat(proxy().dataset(USER, "EVENTS")).hasValue(Events.SCHEMA);
    assertThat(proxy().dataset(USER, "event")).isEmpty();
  }
}
