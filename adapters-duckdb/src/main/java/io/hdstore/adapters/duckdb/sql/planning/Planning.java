package io.hdstore.adapters.duckdb.sql.planning;

import io.hdstore.adapters.duckdb.sql.syntax.Build;
import io.hdstore.adapters.duckdb.sql.syntax.Inference;
import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ObjectNode;

/** The planning of one statement, and the owner of every scan that is made for it. */
public final class Planning implements AutoCloseable {
  private static final Pattern OUR_NAME =
      Pattern.compile("(?:(?:\\w+|\"[^\"]*\")\\.)?\"?(__hd[0-9]+)\"?");

  private final Tools tools;
  private final SqlEngine.Request request;
  private final Function<Scan, PreparedScan> nodes;
  private final QueryLifecycle lifecycle;
  private final boolean willRun;

  private final Evaluations evaluations = new Evaluations(this);
  private final Lookups lookups = new Lookups(this);
  private final List<ScanFeed> scans = new ArrayList<>();
  private final List<ScanFeed> described = new ArrayList<>();
  private final Map<String, ObjectNode> namedExpressions = new HashMap<>();
  private final Set<String> dialectNotices = new LinkedHashSet<>();
  private @Nullable ObjectNode original;
  private boolean describing;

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
    this.nodes =
        scan -> {
          // Scans of one statement may start on several of DuckDB's threads at once.
          synchronized (nodes) {
            return nodes.apply(scan);
          }
        };
    this.lifecycle = lifecycle;
    this.willRun = willRun;
  }

  /** Plans a prepared tree, which it uses up. */
  public Plan plan(ObjectNode tree) {
    rewrite(tree);
    return new Planner(this, request.pushdown()).plan(tree, true);
  }

  public ScanStats stats() {
    return scans.stream().map(ScanFeed::stats).reduce(ScanStats.NONE, ScanStats::plus);
  }

  public List<SqlEngine.ScanReport> reports() {
    return scans.stream().flatMap(scan -> scan.reports(tools.syntax()).stream()).toList();
  }

  /** Notices about the statement, and the scans whose rows will be read. */
  public List<String> notices(Lookback lookback) {
    List<ScanFeed> read = scans.stream().filter(scan -> !described.contains(scan)).toList();
    return read.isEmpty() && !described.isEmpty()
        ? List.of()
        : Stream.concat(
                dialectNotices.stream(), ScanNotices.of(read, lookback, tools.syntax()).stream())
            .toList();
  }

  /** The failure, with the user's expressions in the place of our names for them. */
  public HdException inUsersWords(HdException failure) {
    String message =
        OUR_NAME
            .matcher(failure.getMessage())
            .replaceAll(
                name -> {
                  ObjectNode expression = namedExpressions.get(name.group(1));
                  return Matcher.quoteReplacement(
                      expression == null ? name.group() : tools.syntax().text(expression));
                });
    return message.equals(failure.getMessage())
        ? failure
        : new HdException(failure.code(), message);
  }

  @Override
  public void close() {
    scans.forEach(ScanFeed::close);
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
  boolean readsAhead() {
    return mayReadAhead() && !describing;
  }

  Lookups lookups() {
    return lookups;
  }

  /** Prepares a scan, or gives null if the nodes decline it. */
  @Nullable ScanFeed tryScan(Scan scan, List<ScanColumn> columns, List<Remainder> remainder) {
    return tryScan(nodes, scan, columns, remainder);
  }

  /** The same for a union, which has its own way to the nodes. */
  @Nullable ScanFeed tryScan(
      Function<Scan, PreparedScan> way,
      Scan scan,
      List<ScanColumn> columns,
      List<Remainder> remainder) {
    lifecycle.checkRunning();
    try {
      ScanFeed feed =
          new ScanFeed(
              way,
              describing
                  ? new Scan(scan.dataset(), scan.filter(), scan.output(), scan.order(), 0)
                  : scan,
              columns,
              remainder);
      if (willRun) {
        feed.ruleOutDecline();
      }
      scans.add(feed);
      return feed;
    } catch (ScanDeclined declined) {
      return null;
    }
  }

  /**
   * @param isMergedLater whether the rest of the statement merges groups with equal keys
   */
  Function<Scan, PreparedScan> wayTo(List<Branch> branches, boolean isMergedLater) {
    return branches.isEmpty()
        ? nodes
        : scan -> new UnionScan(scan, branches, nodes, tools.memoryBudget(), isMergedLater);
  }

  /** At least as many rows as pass the filter. */
  long rowBound(Schema dataset, Expression filter) {
    try {
      return nodes.apply(Scan.of(dataset, filter, new Scan.Projection(List.of()))).rowBound();
    } catch (ScanDeclined declined) {
      return PreparedScan.UNKNOWN_BOUND;
    }
  }

  /** Whether a large scan would meet strings that seldom repeat, to judge by a sample. */
  boolean hasManyStrings(Schema dataset, Field field, Expression filter) {
    if (field.kind() != Kind.BYTES || !readsAhead()) {
      return false;
    }
    // A row filter hides the bound, and a sample under it could search the whole window.
    long rows = rowBound(dataset, filter);
    return rows > StringSample.LEAST_ROWS
        && rows < PreparedScan.UNKNOWN_BOUND
        && new StringSample(dataset, field, filter).isVaried(nodes);
  }

  int scanCount() {
    return scans.size();
  }

  /** The scans that the step makes only show their columns, so they ask for no rows. */
  void describe(Runnable step) {
    int first = scans.size();
    boolean before = describing;
    describing = true;
    step.run();
    describing = before;
    described.addAll(scans.subList(first, scans.size()));
  }

  void dropScansFrom(int index) {
    while (scans.size() > index) {
      scans.removeLast().close();
    }
  }

  /** A name for the column in which a scan gives the expression's value. */
  String nameFor(ObjectNode expression) {
    String name = "__hd" + namedExpressions.size();
    namedExpressions.put(name, Build.unnamed(expression));
    return name;
  }

  /** The query as the user wrote it, which nobody may change. */
  ObjectNode original() {
    if (original == null) {
      original = tools.syntax().parse(request.text());
    }
    return original;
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
