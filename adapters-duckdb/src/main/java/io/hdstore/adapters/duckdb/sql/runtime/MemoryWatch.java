package io.hdstore.adapters.duckdb.sql.runtime;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Each instance keeps to its budget, but together they could take all of the machine's memory. So
 * while there are enough of them for that, this adds up what they hold, and fails the largest.
 */
final class MemoryWatch implements AutoCloseable {
  private static final long PERIOD_MILLIS = 100;

  private final long total;
  private final Map<Run, QueryLifecycle> runs = new ConcurrentHashMap<>();
  private final AtomicLong mostBytes = new AtomicLong();
  private final AtomicBoolean started = new AtomicBoolean();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("sql-memory").factory());

  private record Holding(Run run, QueryLifecycle lifecycle, long bytes) {}

  MemoryWatch(long total) {
    this.total = total;
  }

  /** It does nothing for a run that is watched already. */
  void add(Run run, QueryLifecycle lifecycle) {
    if (runs.putIfAbsent(run, lifecycle) == null) {
      mostBytes.addAndGet(run.mostBytes());
    }
    if (isCrowded() && started.compareAndSet(false, true)) {
      var _ = timer.scheduleWithFixedDelay(this::look, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  void remove(Run run) {
    if (runs.remove(run) != null) {
      mostBytes.addAndGet(-run.mostBytes());
    }
  }

  @Override
  public void close() {
    started.set(true);
    timer.shutdown();
  }

  private boolean isCrowded() {
    return runs.size() > 1 && mostBytes.get() > total;
  }

  private void look() {
    if (!isCrowded()) {
      return;
    }
    List<Holding> smallestFirst =
        runs.entrySet().stream()
            .map(it -> new Holding(it.getKey(), it.getValue(), heldBytes(it.getKey())))
            .sorted(Comparator.comparingLong(Holding::bytes))
            .toList();
    long sum = 0;
    for (Holding holding : smallestFirst) {
      sum += holding.bytes();
      if (sum > total) {
        // Ending a statement waits for DuckDB to notice, and the others must not wait for that.
        remove(holding.run());
        Thread.startVirtualThread(() -> holding.lifecycle().fail(tooLargeTogether()));
      }
    }
  }

  private static long heldBytes(Run run) {
    return run.heldBytes().orElse(run.mostBytes());
  }

  private static HdException tooLargeTogether() {
    return new HdException(
        ErrorCode.OUT_OF_MEMORY,
        "The running statements need too much memory together, and this is among the largest."
            + " Try again later, or narrow it");
  }
}
