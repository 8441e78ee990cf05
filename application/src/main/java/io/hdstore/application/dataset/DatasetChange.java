package io.hdstore.application.dataset;

import io.hdstore.domain.schema.IndexSettings;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.ValueSet;

/**
 * One change to a dataset. Each is atomic on a node and safe to repeat, since a node may be down
 * the first time. A node without the dataset does nothing, and answers {@link ChangeReport#NONE}.
 */
public sealed interface DatasetChange {
  String datasetId();

  /**
   * Adds the nullable fields and the labels that this schema has and the dataset lacks. The sender
   * chooses their IDs, so all nodes agree on them, and one that missed an addition catches up.
   */
  record Extend(String datasetId, Schema schema) implements DatasetChange {}

  /**
   * Deletes the records whose field lies in the range.
   *
   * @param field the name of the time index or of the batch field
   * @param range of stored values, such as Unix seconds for a timestamp
   */
  record DeleteRange(String datasetId, String field, Range range) implements DatasetChange {

    /** Whether this leaves nothing for the other change to do. */
    public boolean covers(DatasetChange other) {
      return other instanceof DeleteRange delete
          && delete.datasetId.equalsIgnoreCase(datasetId)
          && delete.field.equalsIgnoreCase(field)
          && ValueSet.of(delete.range).intersect(ValueSet.of(range).complement()).isEmpty();
    }
  }

  /** Deletes the dataset, with its records, its retention and its write IDs. */
  record Drop(String datasetId) implements DatasetChange {}

  /** Stores the retention with the dataset, and deletes what it does not keep. */
  record Retain(String datasetId, Retention retention) implements DatasetChange {}

  /** Deletes what the stored retention does not keep, without waiting for the background. */
  record Expire(String datasetId) implements DatasetChange {}

  /** Stores the index settings with the dataset. Its segments stay as they were indexed. */
  record SetIndexes(String datasetId, IndexSettings settings) implements DatasetChange {

    /** A node may lack the newest fields. The edition never falls, so no rebuild is undone. */
    public Schema appliedTo(Schema dataset) {
      return dataset.indexedAs(
          settings.withEdition(Math.max(settings.edition(), dataset.indexes().edition())));
    }
  }

  /** Indexes some of the segments that need it. Repeat it until its report lists none. */
  record BuildIndexes(String datasetId) implements DatasetChange {}

  /** Reports what a change would do, and does nothing. */
  record DryRun(DatasetChange change) implements DatasetChange {
    @Override
    public String datasetId() {
      return change.datasetId();
    }
  }
}
