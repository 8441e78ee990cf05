package io.hdstore.application.node;

import io.hdstore.application.scan.Query;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.store.Store;
import io.hdstore.application.write.CheckedWrite;
import io.hdstore.application.write.Write;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A storage node over the store of this process. */
public final class LocalStorageNode implements StorageNode {
  private final Store store;
  private final Scanner scanner;

  public LocalStorageNode(Store store, Scanner scanner) {
    this.store = store;
    this.scanner = scanner;
  }

  @Override
  public List<Schema> datasets() {
    return store.datasets();
  }

  @Override
  public void createDataset(Schema schema) {
    store.createDataset(schema);
  }

  @Override
  public Write beginWrite(Schema dataset, @Nullable String writeId) {
    return new CheckedWrite(store, dataset, writeId);
  }

  @Override
  public Query beginQuery(QueryContext context) {
    return new SnapshotQuery(store.snapshot(), scanner, context);
  }
}
