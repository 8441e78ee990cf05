package io.hdstore.domain.aggregation;

import io.hdstore.domain.encoding.Page;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * Groups partial results from several threads, in one pass over the data.
 *
 * <p>A small key indexes an array. Otherwise each thread has a hash table that fits its cache, and
 * when that fills, its groups go to partitions. When those outgrow the memory budget, the pass
 * gives up the later partitions, and the data is read again for them.
 */
public final class Grouping {
  private static final int MAX_TABLE_GROUPS = 1 << 16;

  /** After a table fill that merged few rows, this many fills' worth skip the table. */
  private static final int BYPASS_FILLS = 24;

  private final Shape shape;
  private final long budgetPerWorker;
  private final boolean direct;
  private final int tableGroups;
  private final @Nullable Worker[] workers;
  private final int first;
  private final AtomicInteger end;
  private volatile double progress = 0.5;
  private boolean partitioned;

  Grouping(Shape shape, int workerCount, long expectedRows, long budget, int first, int end) {
    this.shape = shape;
    this.budgetPerWorker = budget / workerCount;
    long arrayBytes = (8L * shape.width()) << Math.min(shape.keyBits(), 32);
    this.direct =
        shape.keyBits() <= 10
            || (shape.keyBits() <= ArrayTable.MAX_KEY_BITS
                && expectedRows >> shape.keyBits() > 8
                && arrayBytes < budgetPerWorker / 2);
    this.tableGroups =
        Math.clamp(budgetPerWorker / (128L * (shape.width() + 1)), 2 * Page.ROWS, MAX_TABLE_GROUPS);
    this.workers = new Worker[workerCount];
    this.first = first;
    this.end = new AtomicInteger(end);
  }

  /** Says how much of the input has begun, which tells how many partitions will fit in the end. */
  public void advanceTo(double fraction) {
    progress = fraction;
  }

  void add(int worker, long[][] columns, int from, int count) {
    worker(worker).add(columns, from, count);
  }

  boolean hashesKeys() {
    return !direct;
  }

  /** Whether the worker's groups have outgrown its table. Only that worker may ask. */
  public boolean hasSpilled(int number) {
    Worker worker = workers[number];
    return worker != null && worker.partitions != null;
  }

  /** Ends the input, and returns into how many parts the result falls. */
  public int seal() {
    List<Worker> used = used();
    partitioned = first > 0 || used.stream().anyMatch(worker -> worker.partitions != null);
    if (!partitioned) {
      return used.isEmpty() ? 0 : 1;
    }
    for (Worker worker : used) {
      worker.flush();
      worker.partitions().endRun();
    }
    return end.get() - first;
  }

  /** The final groups of one part, valid until the worker asks for its next. */
  public Groups part(int worker, int part) {
    List<Worker> used = used();
    if (direct) {
      return ArrayTable.merge(
          used.stream().map(each -> Objects.requireNonNull(each.array)).toList());
    }
    if (!partitioned) {
      HashTable merged = used.getFirst().table;
      used.subList(1, used.size()).forEach(other -> merged.add(other.table.groups()));
      return merged.groups();
    }
    HashTable table = worker(worker).partitionTable;
    table.clear();
    for (Worker each : used) {
      if (each.partitions != null) {
        each.partitions.addTo(table, first + part);
      }
    }
    return table.groups();
  }

  /** The pass for the partitions that this one gave up, or null if there are none. */
  public @Nullable Grouping nextPass() {
    int done = end.get();
    if (done == Partitions.COUNT) {
      return null;
    }
    return new Grouping(
        shape,
        workers.length,
        0,
        budgetPerWorker * workers.length,
        done,
        Math.min(Partitions.COUNT, 2 * done - first));
  }

  private synchronized List<Worker> used() {
    return Arrays.stream(workers).filter(Objects::nonNull).toList();
  }

  private Worker worker(int number) {
    Worker worker = workers[number];
    if (worker == null) {
      worker = new Worker();
      synchronized (this) {
        workers[number] = worker;
      }
    }
    return worker;
  }

  private final class Worker {
    final @Nullable ArrayTable array = direct ? new ArrayTable(shape) : null;
    final HashTable table = new HashTable(shape);
    final HashTable partitionTable = new HashTable(shape);
    @Nullable Partitions partitions;
    private long rowsInTable;
    private long rowsToBypass;

    void add(long[][] columns, int from, int count) {
      if (array != null) {
        array.add(columns, from, count);
      } else if (rowsToBypass > 0) {
        rowsToBypass -= count;
        partition(columns, from, count);
      } else {
        table.add(columns, from, count);
        rowsInTable += count;
        if (table.size() > tableGroups - Page.ROWS) {
          rowsToBypass =
              2 * rowsInTable < 3L * table.size() ? (long) BYPASS_FILLS * tableGroups : 0;
          flush();
        }
      }
    }

    void flush() {
      partition(table.groups().columns(), 0, table.size());
      table.clear();
      rowsInTable = 0;
    }

    Partitions partitions() {
      if (partitions == null) {
        partitions = new Partitions(shape, first, tableGroups);
      }
      return partitions;
    }

    private void partition(long[][] columns, int from, int count) {
      Partitions kept = partitions();
      kept.dropFrom(end.get());
      kept.add(columns, from, count);
      long room = budgetPerWorker * 3 / 4;
      if (kept.bytes() > room) {
        kept.compactIfWorthwhile(partitionTable);
        if (kept.bytes() > room * 2 / 3) {
          giveUpPartitions();
        }
      }
    }

    private void giveUpPartitions() {
      int width = partitions().end() - first;
      if (width == 1) {
        throw new HdException(
            ErrorCode.OUT_OF_MEMORY,
            "The query has too many groups for its memory budget. Narrow it, or raise the budget");
      }
      // Another worker may be doing the same, so each starts from the partitions that it holds.
      int fitting = Math.max(1, (int) (width * Math.clamp(0.95 * progress, 0.125, 0.8)));
      partitions().dropFrom(end.accumulateAndGet(first + fitting, Math::min));
    }
  }
}
