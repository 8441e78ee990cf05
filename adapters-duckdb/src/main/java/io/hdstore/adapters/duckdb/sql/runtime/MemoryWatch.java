package io.hdstore.adapters.duckdb.sql.runtime;

import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Each instance keeps to its budget, but together they could take all of the machine's memory. So
 * while there are enough of them for that, this adds up what they hold, and fails the largest.
 */
final class MemoryWatch implements AutoCloseable {
  private static final long PERIOD_MILLIS = 100;

  private final long budget;
  private final long total;
  private final Set<Cursor> cursors = ConcurrentHashMap.newKeySet();
  private final AtomicBoolean started = new AtomicBoolean();
  private final ScheduledExecutorService timer =
      Executors.newSingleThreadScheduledExecutor(
          Thread.ofPlatform().daemon().name("sql-memory").factory());

  private record Holding(Cursor cursor, long bytes) {}

  MemoryWatch(long budget, long total) {
    this.budget = budget;
    this.total = Math.max(budget, total);
  }

  void add(Cursor cursor) {
    cursors.add(cursor);
    if (isCrowded() && started.compareAndSet(false, true)) {
      var _ = timer.scheduleWithFixedDelay(this::look, 0, PERIOD_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  void remove(Cursor cursor) {
    cursors.remove(cursor);
  }

  @Override
  public void close() {
    started.set(true);
    timer.shutdown();
  }

  private boolean isCrowded() {
    return cursors.size() > total / budget;
  }

  private void look() {
    if (!isCrowded()) {
      return;
    }
    List<Holding> smallestFirst =
        cursors.stream()
            .map(cursor -> new Holding(cursor, cursor.heldBytes().orElse(budget)))
            .sorted(Comparator.comparingLong(Holding::bytes))
            .toList();
    long sum = 0;
    for (Holding holding : smallestFirst) {
      sum += holding.bytes();
      if (sum > total) {
        // Ending a statement waits for DuckDB to notice, and the others must not wait for that.
        cursors.remove(holding.cursor());
        Thread.startVirtualThread(holding.cursor()::failForMemory);
      }
    }
  }
}
