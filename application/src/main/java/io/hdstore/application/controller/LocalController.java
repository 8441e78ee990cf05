package io.hdstore.application.controller;

import io.hdstore.application.node.StorageNode;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The controller of a cluster with one node. */
public final class LocalController implements Controller {
  private final StorageNode node;

  public LocalController(StorageNode node) {
    this.node = node;
  }

  @Override
  public List<Schema> datasets() {
    return node.datasets();
  }

  @Override
  public void createDataset(Schema schema) {
    node.createDataset(schema);
  }

  @Override
  public Write beginWrite(Schema dataset, @Nullable String writeId) {
    return node.beginWrite(dataset, writeId);
  }

  @Override
  public Query beginQuery(QueryContext context) {
    Query query = node.beginQuery(context);
    context.lifecycle().onEnd(query::close);
    return query;
  }
}
