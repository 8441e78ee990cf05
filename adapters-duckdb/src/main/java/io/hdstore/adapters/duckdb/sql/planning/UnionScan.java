package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.application.gather.Merger;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Function;

/** A scan of a UNION ALL. Its branches are put together as the nodes of a cluster are. */
final class UnionScan implements PreparedScan {
  /** We merge groups on one thread, and DuckDB on all. */
  private static final long MAX_MERGED = 1 << 20;

  private final List<Part> parts = new CopyOnWriteArrayList<>();
  private final PreparedScan merged;

  /** A scan that a dataset has been asked for. */
  record Part(Scan scan, PreparedScan prepared) {}

  /**
   * @param isMergedLater whether groups may come once for each branch
   */
  UnionScan(
      Scan scan,
      List<Branch> branches,
      Function<Scan, PreparedScan> nodes,
      long budget,
      boolean isMergedLater) {
    Function<Scan, PreparedScan> noting =
        own -> {
          PreparedScan prepared = nodes.apply(own);
          // A merger of groups prepares scans of records only to learn their bounds.
          if (own.output().getClass() == scan.output().getClass()) {
            parts.add(new Part(own, prepared));
          }
          return prepared;
        };
    Merger merger =
        new Merger(
            share -> branches.stream().map(branch -> branch.prepare(share, noting)).toList(),
            budget,
            false);
    merged = isMergedLater ? merger.unmerged(scan) : merger.prepare(scan);
    if (!isMergedLater
        && scan.output() instanceof Scan.Aggregation
        && parts.stream().mapToLong(part -> part.prepared().rowBound()).sum() > MAX_MERGED) {
      throw new ScanDeclined("DuckDB merges so many groups faster");
    }
  }

  List<Part> parts() {
    return parts;
  }

  @Override
  public long rowBound() {
    return merged.rowBound();
  }

  @Override
  public RowStream open() {
    return merged.open();
  }

  @Override
  public ScanStats stats() {
    return merged.stats();
  }
}
