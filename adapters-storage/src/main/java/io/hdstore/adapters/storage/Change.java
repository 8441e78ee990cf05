package io.hdstore.adapters.storage;

import io.hdstore.adapters.storage.catalog.Ledger;
import io.hdstore.adapters.storage.segment.Segment;
import io.hdstore.adapters.storage.segment.SegmentInfo;
import io.hdstore.domain.schema.Schema;
import java.util.List;
import java.util.Map;

/**
 * One atomic change of the catalog.
 *
 * @param added new, durable segments by dataset; a dataset that is missing is created
 * @param replaced segments whose rows are now in the added ones
 * @param firstLog the log files below this number are now in the added segments; 0 for none
 */
record Change(
    Map<Schema, List<SegmentInfo>> added,
    List<Segment> replaced,
    List<Ledger.Entry> writeIds,
    long firstLog) {
  static Change adding(Schema dataset, List<SegmentInfo> segments, List<Ledger.Entry> writeIds) {
    return new Change(Map.of(dataset, segments), List.of(), writeIds, 0);
  }
}
