package io.hdstore.application.dataset;

/**
 * How a dataset's segments stand to its index settings.
 *
 * @param staleSegments those that were indexed with other settings, or lack their side file
 * @param staleRecords the records in those
 * @param bytes the room on disk that indexes, summaries and statistics take
 * @param work what the change that reports this did
 */
public record IndexReport(
    long currentSegments, long staleSegments, long staleRecords, long bytes, Work work) {
  public static final IndexReport NONE = new IndexReport(0, 0, 0, 0, Work.NONE);

  /** The segments that were indexed, and how many of their chunks had to be made from the data. */
  public record Work(long segments, long builtChunks, long copiedChunks) {
    public static final Work NONE = new Work(0, 0, 0);

    public Work plus(Work other) {
      return new Work(
          segments + other.segments,
          builtChunks + other.builtChunks,
          copiedChunks + other.copiedChunks);
    }
  }

  public IndexReport after(Work done) {
    return new IndexReport(currentSegments, staleSegments, staleRecords, bytes, done);
  }

  /** Both nodes together. */
  IndexReport plus(IndexReport other) {
    return new IndexReport(
        currentSegments + other.currentSegments,
        staleSegments + other.staleSegments,
        staleRecords + other.staleRecords,
        bytes + other.bytes,
        work.plus(other.work));
  }
}
