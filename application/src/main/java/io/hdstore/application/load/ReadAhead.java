package io.hdstore.application.load;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.Executor;
import java.util.concurrent.FutureTask;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Works on a file's records on the executor while more are read, and gives the results in order.
 */
final class ReadAhead<T> implements AutoCloseable {
  private static final int DEPTH = 6;

  private final Source source;
  private final Executor executor;
  private final Function<SourceRows, T> work;
  private final Deque<FutureTask<T>> pending = new ArrayDeque<>();
  private boolean ended;

  ReadAhead(Source source, SourceRows first, Executor executor, Function<SourceRows, T> work) {
    this.source = source;
    this.executor = executor;
    this.work = work;
    start(first);
  }

  /** The next result, or null at the end. */
  @Nullable T next() {
    while (!ended
        && pending.size() < DEPTH
        && (pending.isEmpty() || !pending.getFirst().isDone())) {
      SourceRows rows = source.next();
      ended = rows == null;
      if (rows != null) {
        start(rows);
      }
    }
    FutureTask<T> task = pending.poll();
    if (task == null) {
      return null;
    }
    // Does the work here if no thread has begun it, so that a busy executor never stalls a load.
    task.run();
    return Futures.resultOf(task);
  }

  @Override
  public void close() {
    pending.forEach(task -> task.cancel(false));
  }

  private void start(SourceRows rows) {
    FutureTask<T> task = new FutureTask<>(() -> work.apply(rows));
    pending.add(task);
    if (rows.columns().stream().anyMatch(column -> column.notation() instanceof Notation.Text)) {
      executor.execute(task);
    } else {
      // Typed columns need so little work that handing them over would cost more.
      task.run();
    }
  }
}
