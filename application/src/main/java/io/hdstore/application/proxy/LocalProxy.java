package io.hdstore.application.proxy;

import io.hdstore.application.controller.Controller;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The proxy of one cluster, where every identity that a door admits may use every dataset. */
public final class LocalProxy implements Proxy {
  private final Controller controller;

  public LocalProxy(Controller controller) {
    this.controller = controller;
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    return controller.datasets();
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    controller.createDataset(schema);
  }

  @Override
  public Write beginWrite(Identity identity, Schema dataset, @Nullable String writeId) {
    return controller.beginWrite(dataset, writeId);
  }

  @Override
  public Query beginQuery(Identity identity, QueryContext context) {
    return controller.beginQuery(context);
  }
}
