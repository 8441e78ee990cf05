package io.hdstore.application.dispatch;

import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Scan;

/**
 * One scan of a query, which every storage node runs on its own data.
 *
 * @param id distinct within the query
 * @param withBroadcasts whether broadcast writes are read too; the proxy leaves it on for one
 *     cluster
 * @param visible the rows that a policy shows; neither figures nor manifest tell of others
 */
public record ScanRequest(
    int id, Scan scan, boolean withBroadcasts, FilterVerdict verdict, Expression visible) {
  public static ScanRequest of(int id, Scan scan) {
    return new ScanRequest(id, scan, true, FilterVerdict.NONE, Expression.TRUE);
  }

  public ScanRequest with(Scan other) {
    return new ScanRequest(id, other, withBroadcasts, verdict, visible);
  }

  public ScanRequest with(FilterVerdict other) {
    return new ScanRequest(id, scan, withBroadcasts, other, visible);
  }

  /** The request with its verdict enforced, if that is active. */
  public ScanRequest withoutExcluded() {
    return verdict.mode() != FilterVerdict.Mode.ACTIVE || verdict.exclusions().isEmpty()
        ? this
        : with(scan.and(new Expression.Not(verdict.covers(scan.dataset()))));
  }

  public ScanRequest seeingOnly(Expression rows) {
    return new ScanRequest(id, scan, withBroadcasts, verdict, rows);
  }

  public boolean hidesRows() {
    return !visible.equals(Expression.TRUE);
  }

  public ScanRequest withoutBroadcasts() {
    return new ScanRequest(id, scan, false, verdict, visible);
  }
}
