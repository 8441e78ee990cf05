package io.hdstore.sdk.ingest;

import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.sdk.connection.Connection;
import java.util.Collections;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** The writes of one client that have no outcome yet. */
final class Deliveries {
  final IngestMetrics metrics = new IngestMetrics();

  private final Set<Delivery> open = ConcurrentHashMap.newKeySet();
  private final Queue<CompletableFuture<?>> unsettled = new ConcurrentLinkedQueue<>();
  private final AtomicReference<@Nullable Throwable> unreported = new AtomicReference<>();
  private final Connection connection;
  private final IngestOptions options;
  private final Semaphore places;
  private boolean closed;

  Deliveries(Connection connection, IngestOptions options) {
    this.connection = connection;
    this.options = options;
    this.places = new Semaphore(options.writesInFlight(), true);
    metrics.all.gauge(
        "writes_in_flight",
        "Ended writes that await a receipt.",
        () -> options.writesInFlight() - places.availablePermits());
  }

  /**
   * @param id null to make one up
   */
  synchronized Delivery begin(Schema dataset, @Nullable String id, boolean broadcast) {
    if (closed) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "The ingest client is closed");
    }
    String key = id == null ? "sdk/" + UUID.randomUUID() : id;
    var request = new WriteRequest(dataset, key, broadcast, Set.of(), options.verifyHash(), false);
    Delivery delivery = new Delivery(connection, request, id == null, options, metrics);
    open.add(delivery);
    var _ = delivery.outcome.whenComplete((_, _) -> open.remove(delivery));
    Thread.ofVirtual().name("hd-ingest").start(delivery::run);
    return delivery;
  }

  /**
   * Sends the end-of-batch once there is a place in flight.
   *
   * @param awaited whether the caller waits for the outcome, so that no flush need report it
   */
  CompletableFuture<Write.Receipt> end(Delivery delivery, boolean awaited) {
    places.acquireUninterruptibly();
    // A flush waits for both, as the caller may cancel the one that it is shown.
    CompletableFuture<Boolean> landed = new CompletableFuture<>();
    CompletableFuture<Write.Receipt> shown = new CompletableFuture<>();
    unsettled.removeIf(CompletableFuture::isDone);
    Collections.addAll(unsettled, landed, shown);
    delivery.end();
    var _ =
        delivery.outcome.whenComplete(
            (receipt, failure) -> {
              if (failure != null && !awaited) {
                unreported.compareAndSet(null, failure);
              }
              places.release();
              landed.complete(true);
              var _ =
                  failure == null ? shown.complete(receipt) : shown.completeExceptionally(failure);
            });
    return shown;
  }

  void flush() {
    // A failure is reported below, or by the call that awaits it.
    CompletableFuture.allOf(unsettled.toArray(CompletableFuture<?>[]::new))
        .exceptionally(_ -> null)
        .join();
    Throwable failure = unreported.getAndSet(null);
    if (failure != null) {
      throw Delivery.unchecked(failure);
    }
  }

  void close() {
    synchronized (this) {
      closed = true;
    }
    open.forEach(Delivery::discard);
    flush();
  }
}
