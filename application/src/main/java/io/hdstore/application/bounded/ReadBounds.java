package io.hdstore.application.bounded;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.sql.ScanGuard;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.application.traffic.Window;
import io.hdstore.domain.batch.Batches;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Puts a window on one statement's scans, and refuses those that still read a whole dataset. */
public final class ReadBounds implements ScanGuard {
  private static final long MAX_SAMPLE = 10_000;

  private final Window window;
  private final Function<Schema, @Nullable HdException> refusal;
  private final Rule rule;
  private final Set<String> narrowed = new ConcurrentSkipListSet<>();
  private final Set<String> readInFull = new ConcurrentSkipListSet<>();
  private final Map<Scan, Supplier<Cost>> pricing = new ConcurrentHashMap<>();
  private List<Cost> costs = List.of();

  /** Which scans get the window. */
  public enum Rule {
    /** All of a dataset that has a time index. */
    ALWAYS,
    /** Those of a statement that has no condition on their time. */
    BY_DEFAULT,
    /** None. */
    NEVER
  }

  /**
   * The most that a scan would read. Its blocks' own indexes and summaries may save more.
   *
   * @param pruned what bounds and the indexes of groups of blocks removed
   * @param rows the rows in the blocks that are left
   */
  public record Cost(Schema dataset, ScanStats pruned, long rows, boolean isFullScan) {
    /** Whether a policy keeps the figures from the caller. */
    public boolean isHidden() {
      return rows >= PreparedScan.UNKNOWN_BOUND;
    }

    public long blocksLeft() {
      return pruned.blocks() - removed(pruned);
    }
  }

  /**
   * @param refusal the failure of a full scan of a dataset, or null to let it run
   */
  public ReadBounds(Window window, Rule rule, Function<Schema, @Nullable HdException> refusal) {
    this.window = window;
    this.rule = rule;
    this.refusal = refusal;
  }

  @Override
  public PreparedScan prepare(
      Scan asked, boolean timeIsTested, Function<Scan, PreparedScan> nodes) {
    Scan scan = getsWindow(asked, timeIsTested) ? narrow(asked) : asked;
    PreparedScan prepared = nodes.apply(scan);
    boolean full = isUnbounded(scan) && !isMostlyPruned(prepared.stats());
    pricing.put(asked, () -> cost(scan, full, nodes));
    return full ? new FullScan(prepared, () -> admit(scan.dataset())) : prepared;
  }

  @Override
  public void explained(List<SqlEngine.ScanReport> scans) {
    costs = scans.stream().map(it -> Objects.requireNonNull(pricing.get(it.scan())).get()).toList();
  }

  /** The IDs of the datasets that got the window. */
  public Set<String> narrowed() {
    return narrowed;
  }

  /** The IDs of the datasets that a full scan has read. */
  public Set<String> readInFull() {
    return readInFull;
  }

  /** After {@code EXPLAIN}, one for each of its scans. */
  public List<Cost> costs() {
    return costs;
  }

  private boolean getsWindow(Scan scan, boolean timeIsTested) {
    Field time = scan.dataset().timeField();
    return time != null
        && switch (rule) {
          case ALWAYS -> true;
          // Nothing says that a plain integer counts seconds.
          case BY_DEFAULT -> time.type().isTime() && !timeIsTested && !isGlance(scan);
          case NEVER -> false;
        };
  }

  private Scan narrow(Scan scan) {
    Field time = Objects.requireNonNull(scan.dataset().timeField());
    long perSecond = time.type() == ValueType.DATETIME ? 1_000_000 : 1;
    Range range =
        Range.closed(Value.of(window.from() * perSecond), Value.of(window.to() * perSecond - 1));
    Expression inside = new Expression.Within(Expression.of(time), ValueSet.of(range));
    narrowed.add(scan.dataset().id());
    return scan.where(
        scan.filter().equals(Expression.TRUE)
            ? inside
            : new Expression.And(List.of(inside, scan.filter())));
  }

  private void admit(Schema dataset) {
    HdException failure = refusal.apply(dataset);
    if (failure != null) {
      throw failure;
    }
    readInFull.add(dataset.id());
  }

  /** Whether nothing keeps the scan from reaching back to the dataset's first batch. */
  private boolean isUnbounded(Scan scan) {
    Schema dataset = scan.dataset();
    if (dataset.isLookup()
        || isGlance(scan)
        || (rule == Rule.ALWAYS && dataset.timeField() != null)) {
      return false;
    }
    List<Range> batches = Batches.window(dataset, scan.filter()).ranges();
    return !batches.isEmpty()
        && batches.getFirst().low() == null
        && (dataset.isBatchedByTime() || !narrowed.contains(dataset.id()));
  }

  /** Another field may stand in for the time, as a flow's end does in {@code flow_rates}. */
  private static boolean isMostlyPruned(ScanStats pruned) {
    return 2 * removed(pruned) > pruned.blocks();
  }

  private static long removed(ScanStats pruned) {
    return pruned.skippedByWindow()
        + pruned.skippedByBounds()
        + pruned.skippedByValues()
        + pruned.skippedByBloom();
  }

  /** A few sample rows, or the ends of the time span, cost little however large the dataset. */
  private static boolean isGlance(Scan scan) {
    Expression batch = Expression.of(scan.dataset().batchField());
    return scan.filter().equals(Expression.TRUE)
        && switch (scan.output()) {
          case Scan.Projection _ -> scan.order().isEmpty() && scan.limit() <= MAX_SAMPLE;
          case Scan.Aggregation(List<Expression> keys, List<Measure> measures, var _) ->
              keys.isEmpty()
                  && !measures.isEmpty()
                  && measures.stream().allMatch(measure -> isEndOf(batch, measure));
        };
  }

  private static boolean isEndOf(Expression field, Measure measure) {
    return (measure.aggregate() == Measure.Aggregate.MIN
            || measure.aggregate() == Measure.Aggregate.MAX)
        && measure.argument().equals(field)
        && measure.filter().equals(Expression.TRUE);
  }

  /** A scan for bare rows is bound by the rows of its blocks, and preparing it reads none. */
  private static Cost cost(Scan scan, boolean full, Function<Scan, PreparedScan> nodes) {
    Schema dataset = scan.dataset();
    var bare = new Scan.Projection(List.of(dataset.batchField()));
    PreparedScan rows =
        nodes.apply(new Scan(dataset, scan.filter(), bare, List.of(), Scan.NO_LIMIT));
    return new Cost(dataset, rows.stats(), rows.rowBound(), full);
  }

  /** Asks leave only when it is read, since a planner also prepares scans that it then drops. */
  private record FullScan(PreparedScan scan, Runnable admission) implements PreparedScan {
    @Override
    public long rowBound() {
      return scan.rowBound();
    }

    @Override
    public RowStream open() {
      admission.run();
      return scan.open();
    }

    @Override
    public ScanStats stats() {
      return scan.stats();
    }
  }
}
