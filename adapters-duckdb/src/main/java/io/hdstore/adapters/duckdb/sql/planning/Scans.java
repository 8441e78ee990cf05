package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Prepares the scans of one statement, and owns them. */
public final class Scans {
  private final Tools tools;
  private final Function<Scan, PreparedScan> nodes;
  private final QueryLifecycle lifecycle;
  private final boolean willRun;
  private final List<ScanFeed> feeds = new ArrayList<>();
  private final List<ScanFeed> described = new ArrayList<>();
  private boolean describing;

  Scans(
      Tools tools, Function<Scan, PreparedScan> nodes, QueryLifecycle lifecycle, boolean willRun) {
    this.tools = tools;
    this.nodes = nodes;
    this.lifecycle = lifecycle;
    this.willRun = willRun;
  }

  public ScanStats stats() {
    return feeds.stream()
        .flatMap(feed -> feed.parts().stream())
        .map(part -> part.prepared().stats())
        .reduce(ScanStats.NONE, ScanStats::plus);
  }

  public List<SqlEngine.ScanReport> reports() {
    List<SqlEngine.ScanReport> reports = new ArrayList<>();
    for (ScanFeed feed : feeds) {
      List<String> left = feed.remainder().stream().map(it -> it.text(tools.syntax())).toList();
      for (UnionScan.Part part : feed.parts()) {
        reports.add(new SqlEngine.ScanReport(part.scan(), left, part.prepared().stats()));
      }
    }
    return reports;
  }

  /** Scans of one statement may start on several of DuckDB's threads at once. */
  synchronized PreparedScan prepare(Scan scan) {
    return nodes.apply(scan);
  }

  /** Null if the nodes decline it. */
  @Nullable ScanFeed tryFeed(Scan scan, List<ScanColumn> columns, List<Remainder> remainder) {
    return tryFeed(scan, List.of(), false, columns, remainder);
  }

  /**
   * The same for a union, if there are branches.
   *
   * @param isMergedLater whether the rest of the statement merges groups with equal keys
   */
  @Nullable ScanFeed tryFeed(
      Scan scan,
      List<Branch> branches,
      boolean isMergedLater,
      List<ScanColumn> columns,
      List<Remainder> remainder) {
    lifecycle.checkRunning();
    Function<Scan, PreparedScan> way =
        branches.isEmpty()
            ? this::prepare
            : whole ->
                new UnionScan(whole, branches, this::prepare, tools.memoryBudget(), isMergedLater);
    try {
      ScanFeed feed = new ScanFeed(way, describing ? scan.first(0) : scan, columns, remainder);
      if (willRun) {
        feed.ruleOutDecline();
      }
      feeds.add(feed);
      return feed;
    } catch (ScanDeclined declined) {
      return null;
    }
  }

  /** At least as many rows as pass the filter. */
  long rowBound(Schema dataset, Expression filter) {
    try {
      return prepare(Scan.of(dataset, filter, new Scan.Projection(List.of()))).rowBound();
    } catch (ScanDeclined declined) {
      return PreparedScan.UNKNOWN_BOUND;
    }
  }

  /** The scans that the step makes only show their columns, so they ask for no rows. */
  void describe(Runnable step) {
    int first = feeds.size();
    boolean before = describing;
    describing = true;
    step.run();
    describing = before;
    described.addAll(feeds.subList(first, feeds.size()));
  }

  boolean isDescribing() {
    return describing;
  }

  /** Whether there are scans, but only to show their columns. */
  boolean areAllDescribed() {
    return !described.isEmpty() && toBeRead().isEmpty();
  }

  List<ScanFeed> toBeRead() {
    return feeds.stream().filter(feed -> !described.contains(feed)).toList();
  }

  int count() {
    return feeds.size();
  }

  void dropFrom(int index) {
    while (feeds.size() > index) {
      feeds.removeLast().close();
    }
  }

  /** Their figures remain. */
  void close() {
    feeds.forEach(ScanFeed::close);
  }
}
