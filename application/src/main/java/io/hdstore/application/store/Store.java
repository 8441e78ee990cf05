package io.hdstore.application.store;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** The port to a node's durable data. Failures are {@link HdException}s. */
public interface Store extends AutoCloseable {
  /** Every dataset, ordered by ID. */
  List<Schema> datasets();

  /**
   * Creating one again with an equal or an older schema does nothing, and a newer one extends it.
   * IDs clash in any letter case.
   */
  void createDataset(Schema schema);

  /**
   * How many records the write with this ID added, if it is in the dataset's ledger and none of
   * them may have been deleted.
   */
  OptionalLong committedRecords(Schema dataset, String writeId);

  /**
   * Starts to collect a write, whose commit creates the dataset if it is missing. It may have an
   * older or a newer schema. If some records of an earlier write with its ID were deleted, it adds
   * only those.
   */
  Draft draft(Schema dataset, @Nullable String writeId);

  /** Starts to collect a write that moves a source. */
  Draft moving(Schema dataset, Move move);

  /** The positions of the dataset's sources whose names begin so, ordered by name. */
  List<Position> positions(String datasetId, String prefix);

  /**
   * Makes the change durable and visible, in a dataset and its broadcast writes at once. Snapshots
   * that are open do not see it.
   */
  ChangeReport change(DatasetChange change);

  /** Pins every write that has been acknowledged, in constant time. */
  Snapshot snapshot();

  /** Gives up the data. Open drafts fail, and snapshots stay readable until they are closed. */
  @Override
  void close();
}
