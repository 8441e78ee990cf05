package io.hdstore.sdk.ingest;

import io.hdstore.adapters.fhdwp.writes.Chunk;
import io.hdstore.adapters.fhdwp.writes.ChunkFeed;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.WriteState;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.sdk.connection.Connection;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/**
 * Sends one write on a thread of its own while the program is still adding to it. It keeps the
 * chunks, and starts again under the same ID when a node cannot be reached.
 */
final class Delivery {
  private static final long FIRST_PAUSE_MILLIS = 50;
  private static final long LONGEST_PAUSE_MILLIS = 1000;

  final CompletableFuture<Write.Receipt> outcome = new CompletableFuture<>();
  final WriteRequest request;

  private final List<Chunk> chunks = new ArrayList<>();
  private final Connection connection;
  private final boolean hasFreshId;
  private final IngestOptions options;
  private final IngestMetrics metrics;
  private long footprint;
  private boolean ended;
  private boolean discarded;
  private long deadline;

  /**
   * @param hasFreshId whether no earlier write can have had the request's ID
   */
  Delivery(
      Connection connection,
      WriteRequest request,
      boolean hasFreshId,
      IngestOptions options,
      IngestMetrics metrics) {
    this.connection = connection;
    this.request = request;
    this.hasFreshId = hasFreshId;
    this.options = options;
    this.metrics = metrics;
  }

  static RuntimeException unchecked(Throwable failure) {
    return Replies.cause(failure) instanceof RuntimeException reason
        ? reason
        : new CompletionException(failure);
  }

  /** Throws the write's failure, if it has failed. */
  synchronized void add(Chunk chunk) {
    if (outcome.isCompletedExceptionally()) {
      throw unchecked(outcome.exceptionNow());
    }
    footprint += chunk.footprint();
    if (footprint > options.maxWriteBytes()) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "A write is kept until it is acknowledged, and may hold %d bytes. End it sooner, or raise maxWriteBytes"
              .formatted(options.maxWriteBytes()));
    }
    chunks.add(chunk);
    notifyAll();
  }

  synchronized void end() {
    ended = true;
    deadline = System.nanoTime() + options.retryFor().toNanos();
    notifyAll();
  }

  /** The bad batch notice. After the end-of-batch it comes too late, and does nothing. */
  synchronized void discard() {
    discarded |= !ended;
    notifyAll();
  }

  void run() {
    try {
      Write.Receipt receipt = deliver();
      if (!receipt.duplicate()) {
        metrics.records.add(receipt.records());
        metrics.bytes.add(bytes());
      }
      metrics.acknowledged.increment();
      outcome.complete(receipt);
    } catch (RuntimeException | Error | InterruptedException failure) {
      (isDiscarded() ? metrics.discarded : metrics.failed).increment();
      outcome.completeExceptionally(failure);
    } finally {
      forget();
    }
  }

  private Write.Receipt deliver() throws InterruptedException {
    long pause = FIRST_PAUSE_MILLIS;
    for (boolean again = false; ; again = true) {
      try {
        Write.Receipt receipt = attempt(again);
        // What the ledger knows under a fresh ID is this very write, whose receipt was lost.
        return hasFreshId ? new Write.Receipt(receipt.records(), false) : receipt;
      } catch (HdException failure) {
        if (failure.code() != ErrorCode.UPSTREAM_UNAVAILABLE) {
          throw failure;
        }
        checkTimeLeft(failure);
      }
      Thread.sleep(pause);
      pause = Math.min(2 * pause, LONGEST_PAUSE_MILLIS);
      metrics.retries.increment();
    }
  }

  private Write.Receipt attempt(boolean again) throws InterruptedException {
    Chunk chunk = chunk(0);
    if (again) {
      catchUp();
    }
    try (Write write = connection.beginWrite(hasFreshId && !again ? request.asFresh() : request)) {
      ChunkFeed feed = new ChunkFeed(write, request);
      for (int next = 1; chunk != null; chunk = chunk(next++)) {
        feed.append(chunk);
      }
      return write.commit();
    }
  }

  private void catchUp() {
    try {
      connection.refresh();
    } catch (HdException _) {
      // The targets as last heard may still do, since writes go on while the DMS is down.
    }
  }

  /** Waits for the chunk, or gives null if the write has ended before it. */
  private synchronized @Nullable Chunk chunk(int index) throws InterruptedException {
    while (index == chunks.size() && !ended && !discarded) {
      wait();
    }
    if (discarded) {
      WriteState.DISCARDED.checkOpen();
    }
    return index < chunks.size() ? chunks.get(index) : null;
  }

  private synchronized void checkTimeLeft(HdException failure) {
    if (ended && System.nanoTime() - deadline >= 0) {
      throw new HdException(
          failure.code(),
          "The write %s has no receipt after %d seconds, and is wholly there or wholly absent. Sending it again under that ID is safe. %s"
              .formatted(request.id(), options.retryFor().toSeconds(), failure.getMessage()),
          failure);
    }
  }

  private synchronized long bytes() {
    return chunks.stream().mapToLong(Chunk::bytes).sum();
  }

  private synchronized boolean isDiscarded() {
    return discarded;
  }

  private synchronized void forget() {
    chunks.clear();
  }
}
