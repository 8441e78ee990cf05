package io.hdstore.adapters.storage.bucket;

import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.store.ObjectStore;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** Calls to the object store, which are counted, run side by side, and tried again. */
public final class Requests implements AutoCloseable {
  private static final int READS_IN_FLIGHT = 64;
  private static final int MEGABYTES_IN_FLIGHT = 128;
  private static final int LEAST_MEGABYTES = 4;
  private static final int ATTEMPTS_ON_DAMAGE = 8;
  private static final long FIRST_PAUSE_MILLIS = 10;
  private static final long LONGEST_PAUSE_MILLIS = 2000;
  private static final Duration BRIEF = Duration.ofSeconds(2);

  private final ObjectStore store;
  private final Duration patience;
  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final Semaphore reads = new Semaphore(READS_IN_FLIGHT, true);
  private final Semaphore megabytes = new Semaphore(MEGABYTES_IN_FLIGHT, true);
  private final LongAdder count = new LongAdder();
  private final LongAdder fetched = new LongAdder();
  private final LongAdder uploaded = new LongAdder();
  private volatile boolean hurried;

  /** Bytes that came back wrong. They count as damaged only if they keep doing so. */
  static final class Garbled extends HdException {
    private static final long serialVersionUID = 1;

    Garbled(String url) {
      super(ErrorCode.DAMAGED_FILE, "Cannot read " + url + ": it does not match its checksum");
    }
  }

  public Requests(BucketOptions options) {
    store = options.store();
    patience = options.patience();
  }

  public String url() {
    return store.url();
  }

  /** While someone waits for a start or a stop, failures are not tried again for long. */
  public void setHurried(boolean value) {
    hurried = value;
  }

  public long count() {
    return count.sum();
  }

  public long fetchedBytes() {
    return fetched.sum();
  }

  public long uploadedBytes() {
    return uploaded.sum();
  }

  /** False may also mean that an earlier attempt succeeded, and its answer was lost. */
  boolean create(String key, MemorySegment content) {
    boolean created = retrying(() -> counted(() -> store.create(key, content)));
    uploaded.add(content.byteSize());
    return created;
  }

  Map<String, Long> list(String start) {
    return retrying(() -> counted(() -> store.list(start)));
  }

  void delete(String key) {
    var _ =
        retrying(
            () -> {
              count.increment();
              store.delete(key);
              return true;
            });
  }

  /** One attempt, for a step of {@link #retrying} that checks the bytes. */
  byte[] attemptRead(String key, long offset, int length) {
    byte[] bytes = counted(() -> store.read(key, offset, length));
    fetched.add(length);
    return bytes;
  }

  <T> T retrying(Supplier<T> step) {
    return retrying(new QueryLifecycle(), step);
  }

  <T> T retrying(QueryLifecycle lifecycle, Supplier<T> step) {
    // Patience runs from the first failure, as a time-out would use it up before any retry.
    Long firstFailure = null;
    int garbled = 0;
    for (long pause = FIRST_PAUSE_MILLIS; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS)) {
      lifecycle.checkRunning();
      try {
        return step.get();
      } catch (Garbled e) {
        if (++garbled == ATTEMPTS_ON_DAMAGE) {
          throw e;
        }
      } catch (HdException e) {
        long allowed = Math.min(patience.toNanos(), hurried ? BRIEF.toNanos() : Long.MAX_VALUE);
        long now = System.nanoTime();
        firstFailure = firstFailure == null ? now : firstFailure;
        if (e.code() != ErrorCode.UPSTREAM_UNAVAILABLE || now - firstFailure >= allowed) {
          throw e;
        }
        sleep(ThreadLocalRandom.current().nextLong(pause / 2, pause), e);
      }
    }
  }

  /** Runs a step that needs no request, on another thread. */
  <T> CompletableFuture<T> start(Supplier<T> step) {
    return CompletableFuture.supplyAsync(step, threads);
  }

  /** Runs a read on another thread, when few enough others are in flight. */
  <T> CompletableFuture<T> startRead(QueryLifecycle lifecycle, Supplier<T> step) {
    return start(() -> inSlot(() -> retrying(lifecycle, step)));
  }

  /**
   * Runs a step for each item, several at once, and starts no more after one has failed.
   *
   * @param bytes the size of the file that an item's step moves
   */
  public <T> void forEach(Collection<T> items, ToLongFunction<T> bytes, Consumer<T> step) {
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    List<CompletableFuture<?>> started = new ArrayList<>();
    for (Iterator<T> each = items.iterator(); each.hasNext() && failure.get() == null; ) {
      T item = each.next();
      int weight = Math.clamp(bytes.applyAsLong(item) >> 20, LEAST_MEGABYTES, Part.LARGE >> 20);
      megabytes.acquireUninterruptibly(weight);
      started.add(
          CompletableFuture.runAsync(() -> step.accept(item), threads)
              .whenComplete(
                  (_, thrown) -> {
                    failure.compareAndSet(null, thrown);
                    megabytes.release(weight);
                  }));
    }
    var _ =
        await(
            CompletableFuture.allOf(started.toArray(CompletableFuture<?>[]::new))
                .thenApply(_ -> true));
  }

  static <T> T await(CompletableFuture<T> future) {
    return Replies.await(future, new QueryLifecycle());
  }

  @Override
  public void close() {
    threads.shutdownNow();
    store.close();
  }

  private <T> T counted(Supplier<T> request) {
    count.increment();
    return request.get();
  }

  private <T> T inSlot(Supplier<T> step) {
    reads.acquireUninterruptibly();
    try {
      return step.get();
    } finally {
      reads.release();
    }
  }

  static void sleep(long millis, HdException ifInterrupted) {
    try {
      Thread.sleep(millis);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw ifInterrupted;
    }
  }
}
