package io.hdstore.application.proxy;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The port through which doors reach datasets. Failures are {@link HdException}s. */
public interface Proxy {
  /** The datasets as last heard. In a cluster, one that has just been made may be missing. */
  List<Schema> datasets(Identity identity);

  /** Makes {@link #datasets} catch up with the rest of the cluster. */
  void refresh(Identity identity);

  /** The dataset with this ID, in any letter case. */
  default Optional<Schema> dataset(Identity identity, String id) {
    return Registry.find(id, _ -> true, () -> datasets(identity), () -> refresh(identity));
  }

  /** The dataset of which a caller has a copy, who may have heard of a new field first. */
  default Optional<Schema> current(Identity identity, Schema copy) {
    return Registry.find(
        copy.id(), own -> own.includes(copy), () -> datasets(identity), () -> refresh(identity));
  }

  /** Creates the dataset. Creating one again with an equal schema does nothing. */
  void createDataset(Identity identity, Schema schema);

  Write beginWrite(Identity identity, WriteRequest request);

  default Write beginWrite(Identity identity, Schema dataset, @Nullable String writeId) {
    return beginWrite(identity, WriteRequest.of(dataset, writeId));
  }

  /**
   * The positions of the dataset's sources whose names begin with the prefix, ordered by name. A
   * dataset that does not exist has none. It takes the right to write, and every node must be up.
   */
  List<Position> positions(Identity identity, String datasetId, String prefix);

  /**
   * Changes a dataset on every node. If one is down it fails and changes nothing. One that a crash
   * cuts short is safe to repeat.
   */
  ChangeReport change(Identity identity, DatasetChange change);

  /** Starts a query in every cluster. Its results go to the request's return address. */
  Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle);
}
