package io.hdstore.application.scan;

import io.hdstore.domain.aggregation.AggregationPlan;
import io.hdstore.domain.block.Block;
import io.hdstore.domain.block.BlockGroup;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.scan.ScanCounters;
import io.hdstore.domain.scan.ScanPlan;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Runs scans over blocks. It reads them only inside {@code prepare} and a stream's {@code next}.
 */
public final class Scanner {
  private final Executor executor;
  private final int parallelism;
  private final TimeShare cores;
  private final HeapShare heap;
  private final AtomicLong scans = new AtomicLong();
  private final LongSupplier nanoClock;

  public Scanner(Executor executor, int parallelism, LongSupplier nanoClock) {
    this(executor, parallelism, nanoClock, Long.MAX_VALUE);
  }

  /**
   * @param nanoClock measures the time that scans take, which they share by their weights
   * @param heapBytes what the groups and sorted rows of all scans may hold together
   */
  public Scanner(Executor executor, int parallelism, LongSupplier nanoClock, long heapBytes) {
    this.heap = new HeapShare(heapBytes, nanoClock);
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
    Crew crew = new Crew(executor, parallelism, cores, nanoClock, context);
    return switch (scan.output()) {
      case Scan.Projection projection ->
          new Prepared(
              plan,
              plan.rows(),
              () ->
                  heap.claim(
                      scan.order().isEmpty() ? 0 : Math.min(plan.rows(), scan.limit()),
                      projection.kinds(),
                      context),
              counters -> {
                RowScan rows = new RowScan(plan, projection.fields(), context, crew, counters);
                return scan.order().isEmpty() ? rows::nextInStoredOrder : rows::allSorted;
              });
      case Scan.Aggregation aggregation -> {
        AggregationPlan groups = new AggregationPlan(plan, aggregation);
        yield new Prepared(
            plan,
            groups.groupBound(),
            () ->
                heap.claim(
                    groups.distincts().isEmpty() ? groups.groupBound() : plan.rows(),
                    aggregation.kinds(),
                    context),
            counters -> new GroupScan(groups, context, crew, counters)::next);
      }
    };
  }

  public long scansPrepared() {
    return scans.get();
  }

  /** Gives a scan's rows in runs, which may be empty, and then null. */
  private interface Source {
    @Nullable List<Rows> next();
  }

  private static final class Prepared implements PreparedScan {
    private final ScanPlan plan;
    private final long rowBound;
    private final Supplier<HeapShare.Claim> claims;
    private final Function<ScanCounters, Source> sources;
    private volatile ScanCounters latest;

    Prepared(
        ScanPlan plan,
        long rowBound,
        Supplier<HeapShare.Claim> claims,
        Function<ScanCounters, Source> sources) {
      this.claims = claims;
      this.plan = plan;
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
      return new Limited(sources.apply(counters), claims.get(), plan.scan().limit(), counters);
    }

    @Override
    public ScanStats stats() {
      return latest.stats();
    }
  }

  private static final class Limited implements RowStream {
    private final Deque<Rows> ready = new ArrayDeque<>();
    private final ScanCounters counters;
    private final HeapShare.Claim room;
    private @Nullable Source source;
    private long remaining;

    Limited(Source source, HeapShare.Claim room, long limit, ScanCounters counters) {
      this.room = room;
      this.source = source;
      this.remaining = limit;
      this.counters = counters;
    }

    @Override
    public synchronized @Nullable Rows next() {
      while (remaining > 0 && source != null) {
        Rows rows = ready.poll();
        if (rows == null) {
          List<Rows> more = read(source);
          if (more == null) {
            break;
          }
          ready.addAll(more);
        } else if (rows.size() > 0) {
          rows = rows.slice(0, (int) Math.min(rows.size(), remaining));
          remaining -= rows.size();
          counters.returned(rows);
          return rows;
        }
      }
      close();
      return null;
    }

    @Override
    public synchronized void close() {
      source = null;
      ready.clear();
      room.release();
    }

    private @Nullable List<Rows> read(Source open) {
      room.resume();
      try {
        return open.next();
      } finally {
        room.pause();
      }
    }
  }
}
