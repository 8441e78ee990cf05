package io.hdstore.application.sql;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.query.Scan;
import java.util.List;
import java.util.function.Function;

/** A door's say in what a session's statements read. Calls may come from several threads. */
public interface ScanGuard {
  /** Leaves every scan as it is. */
  ScanGuard NONE = (scan, _, nodes) -> nodes.apply(scan);

  /**
   * Prepares the scan, or a narrower one.
   *
   * @param timeIsTested whether a condition anywhere in the statement names the dataset's time
   */
  PreparedScan prepare(Scan scan, boolean timeIsTested, Function<Scan, PreparedScan> nodes);

  /** Names the scans that {@code EXPLAIN} shows, while their snapshot is still open. */
  default void explained(List<SqlEngine.ScanReport> scans) {}
}
