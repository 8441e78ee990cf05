package io.hdstore.application.node;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.List;

/** The port to one storage node. Failures are {@link HdException}s. */
public interface StorageNode {
  /** The node's name in its deployment, which never changes. */
  String name();

  Write beginWrite(WriteRequest request);

  /** The positions of the dataset's sources whose names begin so, ordered by name. */
  List<Position> positions(String datasetId, String prefix);

  ChangeReport change(DatasetChange change);

  /** Starts a query, in which a dataset that the node has never been sent has no rows. */
  Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle);
}
