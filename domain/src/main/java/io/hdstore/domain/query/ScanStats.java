package io.hdstore.domain.query;

/**
 * What a scan has done so far.
 *
 * @param blocks the blocks of the dataset in the snapshot
 * @param skippedByWindow blocks removed by the bounds of the batch field
 * @param skippedByBounds blocks removed by the bounds or null counts of another field
 * @param skippedByValues blocks removed by value counts or a value map
 * @param skippedByBloom blocks removed by a Bloom filter
 * @param skippedByLimit blocks that could not hold a row within the limit
 * @param summarized blocks answered from their summaries
 * @param scanned blocks whose rows were read
 * @param rowsScanned the rows of the scanned blocks
 * @param rowsReturned the rows that the scan gave out
 */
public record ScanStats(
    long blocks,
    long skippedByWindow,
    long skippedByBounds,
    long skippedByValues,
    long skippedByBloom,
    long skippedByLimit,
    long summarized,
    long scanned,
    long rowsScanned,
    long rowsReturned) {
  public static final ScanStats NONE = new ScanStats(0, 0, 0, 0, 0, 0, 0, 0, 0, 0);

  public ScanStats returning(long rows) {
    return new ScanStats(
        blocks,
        skippedByWindow,
        skippedByBounds,
        skippedByValues,
        skippedByBloom,
        skippedByLimit,
        summarized,
        scanned,
        rowsScanned,
        rows);
  }

  public ScanStats plus(ScanStats other) {
    return new ScanStats(
        blocks + other.blocks,
        skippedByWindow + other.skippedByWindow,
        skippedByBounds + other.skippedByBounds,
        skippedByValues + other.skippedByValues,
        skippedByBloom + other.skippedByBloom,
        skippedByLimit + other.skippedByLimit,
        summarized + other.summarized,
        scanned + other.scanned,
        rowsScanned + other.rowsScanned,
        rowsReturned + other.rowsReturned);
  }
}
