package io.hdstore.sdk.ingest;

import io.hdstore.sdk.connection.Metrics;
import java.util.concurrent.atomic.LongAdder;

/** What an ingest client counts. A broadcast write counts once. */
final class IngestMetrics {
  final Metrics all = new Metrics();
  final LongAdder records = all.counter("records_ingested", "Records that were acknowledged.");
  final LongAdder bytes = all.counter("bytes_ingested", "The bytes of those records, as sent.");
  final LongAdder acknowledged = all.counter("writes_acknowledged", "Writes that have a receipt.");
  final LongAdder failed = all.counter("writes_failed", "Writes that ended with an error.");
  final LongAdder discarded = all.counter("writes_discarded", "Bad batch notices.");
  final LongAdder retries = all.counter("write_retries", "Times that a write was sent again.");
}
