package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Inference;
import io.hdstore.adapters.duckdb.sql.syntax.Nodes;
import io.hdstore.adapters.duckdb.sql.syntax.Tables;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** What the steps of one statement's planning share. Closing it closes its scans. */
public final class Planning implements AutoCloseable {
  private final Tools tools;
  private final SqlEngine.Request request;
  private final Scans scans;
  private final OwnNames names;
  private final QueryLifecycle lifecycle;
  private final boolean willRun;

  private final Evaluations evaluations = new Evaluations(this);
  private final Lookups lookups = new Lookups(this);
  private final Set<String> dialectNotices = new LinkedHashSet<>();
  private @Nullable ObjectNode original;

  /**
   * @param nodes prepares a scan
   * @param willRun whether rows will be read, so that starting a scan early wastes nothing
   */
  public Planning(
      Tools tools,
      SqlEngine.Request request,
      Function<Scan, PreparedScan> nodes,
      QueryLifecycle lifecycle,
      boolean willRun) {
    this.tools = tools;
    this.request = request;
    this.scans = new Scans(tools, nodes, lifecycle, willRun);
    this.names = new OwnNames(tools.syntax());
    this.lifecycle = lifecycle;
    this.willRun = willRun;
  }

  /** Plans a prepared tree, which it uses up. */
  public Plan plan(ObjectNode tree) {
    rewrite(tree);
    return new Planner(this, request.pushdown()).plan(tree, true);
  }

  public Scans scans() {
    return scans;
  }

  /** Notices about the statement, and the scans whose rows will be read. */
  public List<String> notices(Lookback lookback) {
    if (scans.areAllDescribed()) {
      return List.of();
    }
    List<String> ofScans = ScanNotices.of(scans.toBeRead(), lookback, tools.syntax());
    return Stream.concat(dialectNotices.stream(), ofScans.stream()).toList();
  }

  public OwnNames names() {
    return names;
  }

  @Override
  public void close() {
    scans.close();
  }

  /** Turns what our dialect adds into DuckDB's own. */
  void rewrite(ObjectNode tree) {
    new FlowRates(this).rewrite(tree);
    lookups.rewrite(tree);
    dialectNotices.addAll(Inference.rewrite(tree, request.datasets()));
  }

  /** False where the statement is only bound. */
  boolean mayReadAhead() {
    return willRun || request.pushdown();
  }

  /** Whether rows may be read only to make a better plan. */
  boolean maySample() {
    return mayReadAhead() && !scans.isDescribing();
  }

  Lookups lookups() {
    return lookups;
  }

  /** The query as the user wrote it, which nobody may change. */
  ObjectNode original() {
    if (original == null) {
      original = tools.syntax().parse(request.text());
    }
    return original;
  }

  /** Whether the statement reads a table of this name in several places. */
  boolean isShared(String table) {
    return Nodes.all(original()).stream()
            .filter(it -> Nodes.sameName(Tables.name(it), table))
            .count()
        > 1;
  }

  Tools tools() {
    return tools;
  }

  SqlEngine.Request request() {
    return request;
  }

  QueryLifecycle lifecycle() {
    return lifecycle;
  }

  Evaluations evaluations() {
    return evaluations;
  }
}
