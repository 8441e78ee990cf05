package io.hdstore.application.node;

import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The port to one storage node. Each call means what it does on the proxy, for this node's data.
 */
public interface StorageNode {
  List<Schema> datasets();

  void createDataset(Schema schema);

  Write beginWrite(Schema dataset, @Nullable String writeId);

  Query beginQuery(QueryContext context);
}
