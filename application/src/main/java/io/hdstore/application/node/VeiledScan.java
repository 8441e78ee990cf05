package io.hdstore.application.node;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.ScanStats;

/** A scan among hidden rows, whose figures would count those too. */
record VeiledScan(PreparedScan scan, long limit) implements PreparedScan {
  @Override
  public long rowBound() {
    return Math.min(limit, UNKNOWN_BOUND);
  }

  @Override
  public RowStream open() {
    return scan.open();
  }

  @Override
  public ScanStats stats() {
    return ScanStats.NONE.returning(scan.stats().rowsReturned());
  }
}
