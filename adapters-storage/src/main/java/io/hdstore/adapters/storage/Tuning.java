package io.hdstore.adapters.storage;

import java.time.Duration;

/**
 * The sizes that a store works with. A weight is a count of rows in which a wide row counts as
 * several.
 *
 * @param runWeight how much of a write is sorted together and becomes a segment
 * @param smallWeight a lighter write goes to the log
 * @param logWrites this many writes in the log are flushed to a segment
 * @param bufferBytes the heap for rows that all writers have not yet encoded
 * @param idsKept the ledger keeps at least this many of the IDs that expire, of each kind
 * @param poll how often background work looks for something to do
 */
record Tuning(
    int runWeight,
    int smallWeight,
    int logWrites,
    long bufferBytes,
    long indexCacheBytes,
    int idsKept,
    Duration poll) {
  static Tuning forHeap(long heapBytes) {
    return new Tuning(
        1 << 20, 1 << 15, 128, heapBytes / 4, heapBytes / 8, 50_000, Duration.ofMillis(200));
  }

  Tuning withIndexCache(long bytes) {
    return new Tuning(runWeight, smallWeight, logWrites, bufferBytes, bytes, idsKept, poll);
  }
}
