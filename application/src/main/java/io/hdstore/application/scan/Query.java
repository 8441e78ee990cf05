package io.hdstore.application.scan;

import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.query.Scan;

/** One statement's view of the data. Closing it releases the snapshot, once no scan is reading. */
public interface Query extends AutoCloseable {
  /**
   * Checks the scan and prunes blocks, without reading rows.
   *
   * @throws ScanDeclined if the planner must ask for less
   */
  PreparedScan prepare(Scan scan);

  /**
   * Which batches of the scan's window hold records. It may read the batch field to tell.
   *
   * @throws HdException if they lie in more than {@link Manifest#MAX_RANGES} ranges
   */
  Manifest manifest(Scan scan);

  @Override
  void close();
}
