package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Ledger;
import io.hdstore.adapters.storage.catalog.LedgerEntry;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One atomic change of the catalog.
 *
 * @param added new, durable segments by dataset; a dataset that is missing is created
 * @param replaced segments whose rows are now in the added ones, or deleted
 * @param firstLog the log files below this number are now in the added segments; 0 for none
 */
record Change(
    Map<Schema, List<SegmentInfo>> added,
    List<Segment> replaced,
    List<LedgerEntry> writeIds,
    long firstLog,
    @Nullable Amendment amendment) {

  /**
   * What else happens to some datasets.
   *
   * @param dataset gives each dataset as it is to be, or null to drop it
   * @param ledger for the IDs of all datasets; null to leave them
   */
  record Amendment(
      List<String> datasetIds,
      Function<Dataset, @Nullable Dataset> dataset,
      Ledger.@Nullable Revision ledger) {}

  static final Change NONE = new Change(Map.of(), List.of(), List.of(), 0, null);

  static Change adding(Schema dataset, List<SegmentInfo> segments, List<LedgerEntry> writeIds) {
    return new Change(Map.of(dataset, segments), List.of(), writeIds, 0, null);
  }

  static Change replacing(Schema dataset, List<Segment> old, List<SegmentInfo> segments) {
    return replacing(old, Map.of(dataset, segments));
  }

  static Change replacing(List<Segment> old, Map<Schema, List<SegmentInfo>> segments) {
    return new Change(segments, old, List.of(), 0, null);
  }

  static Change amending(List<String> datasetIds, Function<Dataset, @Nullable Dataset> dataset) {
    return new Change(Map.of(), List.of(), List.of(), 0, new Amendment(datasetIds, dataset, null));
  }

  Change with(Amendment more) {
    return new Change(added, replaced, writeIds, firstLog, more);
  }
}
