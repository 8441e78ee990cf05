package io.hdstore.domain.scan;

import io.hdstore.domain.block.Block;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Pruner;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;

/** Counts what becomes of a scan's blocks, from any number of threads. */
public final class ScanCounters {
  private ScanStats stats;

  public ScanCounters(ScanPlan plan) {
    stats = plan.pruned();
  }

  public synchronized ScanStats stats() {
    return stats;
  }

  /** Consults the candidate's indexes, and returns the rest of its filter. */
  public Filter prune(Schema schema, ScanPlan.Candidate candidate) {
    Pruner.Ruling ruling = Pruner.byIndexes(schema, candidate.block(), candidate.filter());
    if (ruling.rest() == Verdict.NO_ROW) {
      long bloom = ruling.evidence() == Pruner.Evidence.BLOOM ? 1 : 0;
      add(new ScanStats(0, 0, 0, 1 - bloom, bloom, 0, 0, 0, 0, 0));
    }
    return ruling.rest();
  }

  public void skippedByLimit(long blocks) {
    add(new ScanStats(0, 0, 0, 0, 0, blocks, 0, 0, 0, 0));
  }

  public void summarized() {
    add(new ScanStats(0, 0, 0, 0, 0, 0, 1, 0, 0, 0));
  }

  public void scanned(Block block) {
    add(new ScanStats(0, 0, 0, 0, 0, 0, 0, 1, block.header().rows(), 0));
  }

  public void returned(Rows rows) {
    add(new ScanStats(0, 0, 0, 0, 0, 0, 0, 0, 0, rows.size()));
  }

  private synchronized void add(ScanStats more) {
    stats = stats.plus(more);
  }
}
