package io.hdstore.application.scan;

import io.hdstore.domain.block.ColumnBounds;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.pruning.FieldTest;
import io.hdstore.domain.pruning.Filter;
import io.hdstore.domain.pruning.Pruner;
import io.hdstore.domain.pruning.Verdict;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.scan.ColumnTest;
import io.hdstore.domain.scan.Need;
import io.hdstore.domain.scan.Projector;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import io.hdstore.domain.scan.ScanPlan.Candidate;
import io.hdstore.domain.scan.TopRows;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One reading of a scan that gives records. */
final class RowScan {
  /** How far the scan runs ahead of its reader. */
  private static final long ROWS_AHEAD = 64 * 1024;

  private static final long BYTES_AHEAD = 16L << 20;

  private final ScanPlan plan;
  private final Scan scan;
  private final List<Field> fields;
  private final QueryContext context;
  private final Crew crew;
  private final ScanCounters counters;

  private final @Nullable Projector[] projectors;
  private final AtomicLong found = new AtomicLong();
  private @Nullable Arrivals inStoredOrder;
  private int nextBlock;

  RowScan(
      ScanPlan plan, List<Field> fields, QueryContext context, Crew crew, ScanCounters counters) {
    this.plan = plan;
    this.scan = plan.scan();
    this.fields = fields;
    this.context = context;
    this.crew = crew;
    this.counters = counters;

    this.projectors = new Projector[crew.size()];
  }

  /** The rows of the next few blocks, or null after the last. */
  @Nullable List<Rows> nextInStoredOrder() {
    List<Candidate> candidates = plan.candidates();
    if (nextBlock == candidates.size()) {
      return null;
    }
    long enough = Math.min(scan.limit(), found.get() + ROWS_AHEAD);
    AtomicLong bytes = new AtomicLong();
    Map<Integer, List<Rows>> byBlock = Collections.synchronizedMap(new TreeMap<>());
    // The first block alone often fills a limit.
    int end = nextBlock == 0 && scan.limit() != Scan.NO_LIMIT ? 1 : candidates.size();
    if (inStoredOrder == null) {
      inStoredOrder = arrivals(candidates, Candidate::filter);
    }
    nextBlock =
        inStoredOrder.read(
            nextBlock,
            end,
            () -> found.get() < enough && bytes.get() < BYTES_AHEAD,
            (worker, block, candidate) ->
                read(
                    worker,
                    candidate,
                    rows -> {
                      byBlock.computeIfAbsent(block, _ -> new ArrayList<>()).add(rows);
                      found.addAndGet(rows.size());
                      bytes.addAndGet(rows.bytes());
                    }));
    if (found.get() >= scan.limit()) {
      counters.skippedByLimit((long) candidates.size() - nextBlock);
      nextBlock = candidates.size();
    }
    return byBlock.values().stream().flatMap(List::stream).toList();
  }

  /** Every row within the limit, and then null. The most promising blocks are read first. */
  @Nullable List<Rows> allSorted() {
    if (nextBlock > 0 || plan.candidates().isEmpty()) {
      return null;
    }
    TopRows top =
        new TopRows(scan.output().kinds(), scan.order(), scan.limit(), context.memoryBudget());
    Field key = fields.get(top.firstKey().column());
    List<Candidate> candidates = new ArrayList<>(plan.candidates());
    boolean limited = scan.limit() != Scan.NO_LIMIT;
    if (limited) {
      candidates.sort(byPromise(key, top.firstKey()));
    }
    Function<Candidate, Filter> narrowed =
        candidate -> Filter.allOf(List.of(candidate.filter(), withinLimit(top, key, candidate)));
    Arrivals arrivals = arrivals(candidates, narrowed);
    AtomicLong gathered = new AtomicLong();
    Consumer<Rows> gather =
        rows -> {
          top.add(rows);
          if (gathered.addAndGet(rows.bytes()) > HeapShare.TRIAL_BYTES / 16) {
            crew.needRoom();
          }
        };
    Arrivals.Reader task =
        (worker, _, candidate) -> {
          Filter rest = narrowed.apply(candidate);
          if (rest == Verdict.NO_ROW) {
            counters.skippedByLimit(1);
          } else {
            read(worker, new Candidate(candidate.block(), rest), gather);
          }
        };
    // The first block alone often sets a cutoff that no other block reaches.
    int started = limited ? 1 : 0;
    arrivals.read(0, started, () -> true, task);
    int promising = candidates.size();
    for (int low = started; low < promising; ) {
      int middle = (low + promising) >>> 1;
      if (withinLimit(top, key, candidates.get(middle)) == Verdict.NO_ROW) {
        promising = middle;
      } else {
        low = middle + 1;
      }
    }
    counters.skippedByLimit((long) candidates.size() - promising);
    arrivals.read(started, promising, () -> true, task);
    nextBlock = candidates.size();
    return List.of(top.result());
  }

  /**
   * @param filter a block's filter, which may grow narrower between its fetch and its reading
   */
  private Arrivals arrivals(List<Candidate> candidates, Function<Candidate, Filter> filter) {
    Function<Candidate, Need> needs =
        candidate ->
            Need.of(
                Pruner.byIndexes(scan.dataset(), candidate.block(), filter.apply(candidate)).rest(),
                fields);
    Arrivals arrivals = new Arrivals(candidates, () -> needs, crew, context);
    if (scan.limit() != Scan.NO_LIMIT) {
      arrivals.startSlowly();
    }
    return arrivals;
  }

  private Filter withinLimit(TopRows top, Field key, Candidate candidate) {
    ColumnTest cutoff = top.cutoff();
    return cutoff == null
        ? Verdict.EVERY_ROW
        : Pruner.byBounds(
                scan.dataset(),
                candidate.block(),
                FieldTest.of(key, cutoff.values(), cutoff.nulls()))
            .rest();
  }

  /** Orders blocks by the first value that each could give, where null stands for SQL's null. */
  private static Comparator<Candidate> byPromise(Field field, Scan.SortKey key) {
    return (first, second) -> {
      Value a = firstValue(first.block().header().bounds(field), key);
      Value b = firstValue(second.block().header().bounds(field), key);
      if (a == null || b == null) {
        return key.nullsFirst()
            ? Boolean.compare(b == null, a == null)
            : Boolean.compare(a == null, b == null);
      }
      return key.descending() ? b.compareTo(a) : a.compareTo(b);
    };
  }

  private static @Nullable Value firstValue(ColumnBounds bounds, Scan.SortKey key) {
    if (key.nullsFirst() && bounds.nullCount() > 0) {
      return null;
    }
    return key.descending() ? bounds.max() : bounds.min();
  }

  private void read(int worker, Candidate candidate, Consumer<Rows> sink) {
    Filter rest = counters.prune(scan.dataset(), candidate);
    if (rest == Verdict.NO_ROW) {
      return;
    }
    Projector projector = projectors[worker];
    if (projector == null || projector.isCrowded()) {
      projector = new Projector(plan, fields, context.lifecycle());
      projectors[worker] = projector;
    }
    counters.scanned(candidate.block());
    projector.project(candidate.block(), rest, sink);
  }
}
