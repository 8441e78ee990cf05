package io.hdstore.application.proxy;

import io.hdstore.application.scan.Query;
import io.hdstore.application.write.Write;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The port through which doors reach datasets. Failures are {@link HdException}s. */
public interface Proxy {
  List<Schema> datasets(Identity identity);

  /** The dataset with this ID, in any letter case. */
  default Optional<Schema> dataset(Identity identity, String id) {
    return datasets(identity).stream()
        .filter(schema -> schema.id().equalsIgnoreCase(id))
        .findFirst();
  }

  /** Creates the dataset. Creating one again with an equal schema does nothing. */
  void createDataset(Identity identity, Schema schema);

  /**
   * Starts a write. If the dataset does not exist, the commit creates it with this schema, so a
   * discarded first write leaves nothing behind.
   *
   * @param writeId a write whose ID is in the dataset's ledger adds nothing; null for a write that
   *     will never be retried
   */
  Write beginWrite(Identity identity, Schema dataset, @Nullable String writeId);

  /** Pins a snapshot of every dataset for the scans of one statement. */
  Query beginQuery(Identity identity, QueryContext context);
}
