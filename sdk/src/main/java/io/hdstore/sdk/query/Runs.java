package io.hdstore.sdk.query;

import io.hdstore.application.sql.Result;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.connection.Metrics;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;

/** A client's open queries, by their distinct IDs, and its counts of them. */
final class Runs implements AutoCloseable {
  private final Connection connection;
  private final QueryOptions options;
  private final BufferAllocator allocator;
  private final Map<Long, Run> open = new ConcurrentHashMap<>();
  private final ScheduledThreadPoolExecutor timer =
      new ScheduledThreadPoolExecutor(
          1, Thread.ofPlatform().name("hdstore-time-outs").daemon().factory());

  /** It starts at random, so that programs that start together do not share IDs. */
  private final AtomicLong ids = new AtomicLong(ThreadLocalRandom.current().nextLong() >>> 12);

  private final Metrics metrics = new Metrics();
  private final Map<QueryLifecycle.State, LongAdder> endings =
      Map.of(
          QueryLifecycle.State.COMPLETED, ending("completed", "were read to their end"),
          QueryLifecycle.State.CANCELLED, ending("cancelled", "were cancelled or closed early"),
          QueryLifecycle.State.TIMED_OUT, ending("timed_out", "passed their time-out"),
          QueryLifecycle.State.FAILED, ending("failed", "failed"));
  private final LongAdder partial = ending("partial", "went without a node");
  private final LongAdder rows = metrics.counter("rows_read", "Rows that queries have given.");
  private final LongAdder falseNegatives =
      metrics.counter("filter_false_negatives", "Queries that proved the filter node wrong.");

  Runs(Connection connection, QueryOptions options, BufferAllocator allocator) {
    this.connection = connection;
    this.options = options;
    this.allocator = allocator;
    timer.setRemoveOnCancelPolicy(true);
    metrics.gauge("queries_open", "Queries that have not been closed.", open::size);
    metrics.gauge("arrow_bytes", "Arrow memory in use.", allocator::getAllocatedMemory);
  }

  QueryHandle open(long id, TypeHints hints, Function<Run, Result> start) {
    return handle(begin(id), hints, start);
  }

  QueryHandle handle(Run run, TypeHints hints, Function<Run, Result> start) {
    return new QueryHandle(run, new RunResult(run, start, rows), hints, allocator);
  }

  /** Takes the ID, or picks one for 0, until the run is closed. */
  synchronized Run begin(long wanted) {
    if (timer.isShutdown()) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The query client is closed");
    }
    long id = wanted;
    while (wanted == 0 && (id == 0 || open.containsKey(id))) {
      id = ids.incrementAndGet();
    }
    Run run = new Run(id, connection, options, timer);
    if (open.putIfAbsent(id, run) != null) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "A query with the ID " + id + " is already running");
    }
    run.lifecycle().onEnd(() -> count(run));
    run.onClose(() -> open.remove(run.id(), run));
    return run;
  }

  boolean cancel(long id) {
    Run run = open.get(id);
    if (run == null || run.lifecycle().state() != QueryLifecycle.State.RUNNING) {
      return false;
    }
    run.lifecycle().cancel();
    return true;
  }

  ScheduledExecutorService timer() {
    return timer;
  }

  String metrics() {
    return metrics.text();
  }

  @Override
  public void close() {
    synchronized (this) {
      if (timer.isShutdown()) {
        return;
      }
      open.values().forEach(run -> run.lifecycle().cancel());
      timer.shutdownNow();
    }
    open.values().forEach(Run::close);
    if (options.allocator() == null) {
      if (allocator.getAllocatedMemory() > 0) {
        throw new IllegalStateException(
            ("Tables of this client still hold %d bytes. Close them before it, or give it an"
                    + " allocator of your own")
                .formatted(allocator.getAllocatedMemory()));
      }
      allocator.close();
    }
  }

  private void count(Run run) {
    Objects.requireNonNull(endings.get(run.lifecycle().state())).increment();
    partial.add(run.shortfall().errors().isEmpty() ? 0 : 1);
    falseNegatives.add(run.filterCheck().falseNegatives().isEmpty() ? 0 : 1);
  }

  private LongAdder ending(String name, String help) {
    return metrics.counter("queries_" + name, "Queries that " + help + ".");
  }
}
