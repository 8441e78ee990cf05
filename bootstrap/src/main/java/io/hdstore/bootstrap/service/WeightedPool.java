package io.hdstore.bootstrap.service;

import java.util.Comparator;
import java.util.concurrent.Executor;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Threads that take heavier tasks first. A task goes ahead of those queued shortly before it, by a
 * time that grows with its weight, so a light task is delayed and never starved.
 */
final class WeightedPool extends ThreadPoolExecutor {
  private static final long NANOS_PER_WEIGHT = 1_000_000;

  private final long started = System.nanoTime();

  private record Queued(long rank, Runnable task) implements Runnable {
    @Override
    public void run() {
      task.run();
    }
  }

  WeightedPool(int size, ThreadFactory threads) {
    super(
        size,
        size,
        0,
        TimeUnit.SECONDS,
        new PriorityBlockingQueue<>(64, Comparator.comparingLong(task -> ((Queued) task).rank())),
        threads);
  }

  /** Runs the task with the weight 1. */
  @Override
  public void execute(Runnable task) {
    enqueue(task, 1);
  }

  Executor withWeight(int weight) {
    return task -> enqueue(task, weight);
  }

  private void enqueue(Runnable task, int weight) {
    super.execute(new Queued(System.nanoTime() - started - weight * NANOS_PER_WEIGHT, task));
  }
}
