package io.hdstore.application.scan;

import io.hdstore.domain.aggregation.AggregationPlan;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiFunction;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Runs scans over blocks. It reads them only inside {@code prepare} and a stream's {@code next}.
 */
public final class Scanner {
  private final Executor executor;
  private final int parallelism;
  private final TimeShare cores;
  private final HeapShare heap;
  private final Backlogs backlogs;
  private final AtomicLong scans = new AtomicLong();
  private final LongSupplier nanoClock;

  public Scanner(Executor executor, int parallelism, LongSupplier nanoClock) {
    this(executor, parallelism, nanoClock, Long.MAX_VALUE);
  }

  /**
   * @param nanoClock measures the time that scans take, which they share by their weights
   * @param heapBytes what the groups and sorted rows of all scans may hold together. Rows that
   *     await their readers get three fifths as much
   */
  public Scanner(Executor executor, int parallelism, LongSupplier nanoClock, long heapBytes) {
    this.heap = new HeapShare(heapBytes, nanoClock);
    this.backlogs = new Backlogs(heapBytes / 5 * 3, nanoClock);
    this.cores = new TimeShare(parallelism);
    this.nanoClock = nanoClock;
    this.executor = executor;
    this.parallelism = parallelism;
  }

  /**
   * @throws ScanDeclined if the planner must ask for less
   */
  public PreparedScan prepare(Scan scan, List<? extends Block> blocks, QueryContext context) {
    return prepare(new ScanPlan(scan, List.of(BlockGroup.of(blocks))), context);
  }

  /**
   * @throws ScanDeclined if the planner must ask for less
   */
  public PreparedScan prepare(ScanPlan plan, QueryContext context) {
    Scan scan = plan.scan();
    scans.incrementAndGet();
    return switch (scan.output()) {
      case Scan.Projection projection ->
          new Prepared(
              plan,
              context,
              plan.rows(),
              () ->
                  heap.claim(
                      scan.order().isEmpty() ? 0 : Math.min(plan.rows(), scan.limit()),
                      projection.kinds(),
                      context),
              (counters, crew) -> {
                RowScan rows = new RowScan(plan, projection.fields(), context, crew, counters);
                return scan.order().isEmpty() ? rows::nextInStoredOrder : rows::allSorted;
              });
      case Scan.Aggregation aggregation -> {
        AggregationPlan groups = new AggregationPlan(plan, aggregation);
        yield new Prepared(
            plan,
            context,
            groups.groupBound(),
            () ->
                heap.claim(
                    groups.distincts().isEmpty() ? groups.groupBound() : plan.rows(),
                    aggregation.kinds(),
                    context),
            (counters, crew) -> new GroupScan(groups, context, crew, counters));
      }
    };
  }

  public long scansPrepared() {
    return scans.get();
  }

  private final class Prepared implements PreparedScan {
    private final ScanPlan plan;
    private final QueryContext context;
    private final long rowBound;
    private final Supplier<HeapShare.Claim> claims;
    private final BiFunction<ScanCounters, Crew, ScanStream.Source> sources;
    private volatile ScanCounters latest;

    Prepared(
        ScanPlan plan,
        QueryContext context,
        long rowBound,
        Supplier<HeapShare.Claim> claims,
        BiFunction<ScanCounters, Crew, ScanStream.Source> sources) {
      this.claims = claims;
      this.plan = plan;
      this.context = context;
      this.rowBound = Math.min(rowBound, plan.scan().limit());
      this.sources = sources;
      this.latest = new ScanCounters(plan);
    }

    @Override
    public long rowBound() {
      return rowBound;
    }

    @Override
    public RowStream open() {
      ScanCounters counters = new ScanCounters(plan);
      latest = counters;
      HeapShare.Claim room = claims.get();
      return new ScanStream(
          sources.apply(counters, new Crew(executor, parallelism, cores, room, nanoClock, context)),
          room,
          plan.scan().limit(),
          counters,
          discard -> backlogs.new Backlog(rowBound, context.lifecycle(), discard));
    }

    @Override
    public ScanStats stats() {
      return latest.stats();
    }
  }
}
