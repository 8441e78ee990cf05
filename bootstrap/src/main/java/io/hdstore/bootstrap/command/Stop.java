package io.hdstore.bootstrap.command;

import io.hdstore.domain.query.QueryLifecycle;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jline.utils.Signals;

/** The request to stop, which Ctrl-C and SIGTERM make. A command that hears it ends in order. */
public final class Stop implements AutoCloseable {
  private static final Duration GRACE = Duration.ofSeconds(20);

  private final CountDownLatch requested = new CountDownLatch(1);
  private final QueryLifecycle command = new QueryLifecycle();
  private final AtomicInteger status = new AtomicInteger();

  public void listenForSignals() {
    Map.of("HUP", 1, "INT", 2, "TERM", 15)
        .forEach((name, number) -> Signals.register(name, () -> signalled(128 + number)));
  }

  /** The exit status that shells expect after the signal, or 0 if there was none. */
  int status() {
    return status.get();
  }

  /** A lifecycle that the request cancels. */
  QueryLifecycle newLifecycle() {
    QueryLifecycle lifecycle = new QueryLifecycle();
    command.onEnd(lifecycle::cancel);
    return lifecycle;
  }

  /** A stop for one entry of the console, which this one's request reaches too. */
  Stop child() {
    Stop child = new Stop();
    command.onEnd(() -> child.request(status()));
    return child;
  }

  /** Makes the request as Ctrl-C does, but never ends the process. */
  void interrupt() {
    request(128 + 2);
  }

  /** Breaks off whatever the command left open. */
  @Override
  public void close() {
    requested.countDown();
    command.cancel();
  }

  /** Throws once the request has come. */
  void check() {
    command.checkRunning();
  }

  void awaitRequest() throws InterruptedException {
    requested.await();
  }

  /** Waits for the request no longer than this. */
  boolean comesWithin(Duration time) throws InterruptedException {
    return requested.await(time.toNanos(), TimeUnit.NANOSECONDS);
  }

  /** Returns whether it was the first. */
  private boolean request(int exitStatus) {
    boolean first = status.compareAndSet(0, exitStatus);
    requested.countDown();
    command.cancel();
    return first;
  }

  /** A second signal, or a command that does not end, stops the process as it is. */
  private void signalled(int exitStatus) {
    if (request(exitStatus)) {
      try {
        Thread.sleep(GRACE);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
      }
    }
    System.exit(exitStatus);
  }

  /**
   * Reads from a source that may block for good, such as a terminal, on a thread of its own so that
   * the request still ends the command.
   */
  <T> T unlessRequested(Supplier<T> blocking) {
    CompletableFuture<T> value =
        CompletableFuture.supplyAsync(blocking, task -> Thread.ofPlatform().daemon().start(task));
    command.onEnd(() -> value.cancel(false));
    return join(value);
  }

  /** Waits for work on another thread, and throws what that threw. */
  static <T> T join(CompletableFuture<T> value) {
    try {
      return value.join();
    } catch (CompletionException e) {
      throw e.getCause() instanceof RuntimeException cause ? cause : e;
    }
  }
}
