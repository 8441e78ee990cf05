package io.hdstore.application.policy;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import java.util.List;

/**
 * A query whose plan will be shown. Among hidden rows it is the plan for the widest values that the
 * types allow, so that it does not tell whether there are any.
 */
public record ExplainedQuery(Query query) implements Query {
  @Override
  public PreparedScan prepare(Scan scan) {
    if (PlainScans.needsNarrowValues(scan) && hidesRows(scan)) {
      throw new ScanDeclined("hidden rows might hold wide values");
    }
    return query.prepare(scan);
  }

  @Override
  public Manifest manifest(Scan scan) {
    return query.manifest(scan);
  }

  @Override
  public void close() {
    query.close();
  }

  private boolean hidesRows(Scan scan) {
    Scan bare = Scan.of(scan.dataset(), scan.filter(), new Scan.Projection(List.of()));
    return query.prepare(bare).rowBound() >= PreparedScan.UNKNOWN_BOUND;
  }
}
