package io.hdstore.benchmarks.soak;

import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Threads that each repeat a step, with what they have counted and found wrong. */
final class Crowd {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  private final Random seeds;
  private final CountDownLatch end = new CountDownLatch(1);
  private final List<Thread> threads = new ArrayList<>();
  private final Map<String, Long> counts = new ConcurrentSkipListMap<>();
  private final Queue<String> faults = new ConcurrentLinkedQueue<>();

  interface Step {
    void take(Random random) throws Exception;
  }

  Crowd(long seed) {
    seeds = new Random(seed);
  }

  /**
   * Pauses between steps for half to one and a half of {@code pause}. A step that throws is a
   * fault.
   */
  void repeat(String name, Duration pause, Step step) {
    Random random = new Random(seeds.nextLong());
    Runnable loop =
        () -> {
          while (rest(pause.multipliedBy(random.nextInt(50, 150)).dividedBy(100))) {
            try {
              step.take(random);
            } catch (Exception e) {
              fault(name + ": " + e);
            }
          }
        };
    threads.add(Thread.ofPlatform().daemon().name(name).start(loop));
  }

  /** Returns false, and early, once the run is over. */
  boolean rest(Duration span) {
    try {
      return !end.await(span.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      return false;
    }
  }

  void stop() throws InterruptedException {
    end.countDown();
    Instant deadline = Instant.now().plus(PATIENCE);
    for (Thread thread : threads) {
      if (!thread.join(Duration.between(Instant.now(), deadline))) {
        fault(thread.getName() + " hangs in " + Arrays.toString(thread.getStackTrace()));
      }
    }
  }

  void count(String what) {
    counts.merge(what, 1L, Long::sum);
  }

  void fault(String text) {
    System.err.println("  Fault: " + text);
    faults.add(text);
  }

  Map<String, Long> counts() {
    return counts;
  }

  List<String> faults() {
    return List.copyOf(faults);
  }
}
