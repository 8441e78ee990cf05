package io.hdstore.application.registry;

import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;
import java.util.function.Supplier;

/** The port to the DMS, as the proxy and the controllers need it. */
public interface Registry {
  /** The datasets as last heard, ordered by ID. It does not wait, and works with the DMS down. */
  List<Schema> datasets();

  /** The clusters as last heard, in the order that they joined. It does not wait. */
  List<String> clusters();

  /** Catches up with the DMS, if that can be reached. */
  void refresh();

  /** The dataset with this ID, in any letter case. */
  default Optional<Schema> dataset(String id) {
    return find(id, _ -> true, this::datasets, this::refresh);
  }

  /**
   * Looks among the datasets as last heard, and once more after catching up.
   *
   * @param isRecent whether the one that was last heard will do
   */
  static Optional<Schema> find(
      String id, Predicate<Schema> isRecent, Supplier<List<Schema>> heard, Runnable catchUp) {
    Optional<Schema> known = Schema.find(heard.get(), id).filter(isRecent);
    if (known.isPresent()) {
      return known;
    }
    catchUp.run();
    return Schema.find(heard.get(), id);
  }

  /** Creating one again with an equal schema does nothing. IDs clash in any letter case. */
  void createDataset(Schema schema);

  /**
   * Takes note, durably, that nodes are about to make a delete or a drop. It is {@link #unfinished}
   * until {@link #change} is told of it, or of one that covers it.
   */
  void begin(DatasetChange change);

  /** As last heard. It does not wait. */
  List<DatasetChange> unfinished();

  /**
   * Takes note of a dataset's new fields, its retention, or a finished delete or drop, and ignores
   * other changes. The report says only whether the dataset existed, and what its retention is.
   */
  ChangeReport change(DatasetChange change);

  /**
   * Comes before each commit in a cluster. It makes sure that the dataset exists with a schema that
   * the write fits, that the {@link Holdings} include the write, and that every other controller
   * has heard of this cluster. It waits for the DMS only if one of those is not yet known.
   */
  void admitWrite(String cluster, WriteRequest write);

  /** The holdings as last heard, which are as new as {@link #clusters}. It does not wait. */
  Holdings knownHoldings(Schema dataset);

  /** The holdings as they are now. It fails within seconds if the DMS cannot be asked. */
  CompletableFuture<Holdings> holdings(Schema dataset);
}
