package io.hdstore.adapters.flight;

import io.grpc.Context;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.arrow.ArrowBatches;
import java.util.concurrent.Semaphore;
import org.apache.arrow.flight.FlightProducer.ServerStreamListener;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.VectorLoader;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.apache.arrow.vector.ipc.message.ArrowRecordBatch;

/** Sends a result no faster than its client reads it, and stops the query if the client goes. */
final class Download {
  /** Clients limit a message to as little as 16 MiB, and values grow on their way into Arrow. */
  private static final long BATCH_BYTES = 4 << 20;

  private final ServerStreamListener client;
  private final Semaphore news = new Semaphore(0);

  /** Must be made on the call's own thread, before gRPC is told that the call has begun. */
  Download(ServerStreamListener client) {
    this.client = client;
    client.setOnReadyHandler(news::release);
  }

  void send(Tickets.Flight flight, BufferAllocator allocator) {
    QueryLifecycle lifecycle = flight.lifecycle();
    lifecycle.onEnd(news::release);
    Context.current().addListener(_ -> lifecycle.cancel(), Runnable::run);
    ArrowBatches batches = new ArrowBatches(flight.result(), allocator, BATCH_BYTES);
    try (VectorSchemaRoot root = VectorSchemaRoot.create(flight.schema(), allocator)) {
      VectorLoader loader = new VectorLoader(root);
      // Each batch has buffers of its own, which nothing changes once it is sent.
      client.setUseZeroCopy(true);
      client.start(root);
      while (loadNext(batches, loader)) {
        awaitRoom(lifecycle);
        client.putNext();
      }
    }
  }

  private static boolean loadNext(ArrowBatches batches, VectorLoader loader) {
    try (ArrowRecordBatch batch = batches.next()) {
      if (batch != null) {
        loader.load(batch);
      }
      return batch != null;
    }
  }

  /** A complete query's rows are all in hand, so they need not wait. */
  private void awaitRoom(QueryLifecycle lifecycle) {
    news.drainPermits();
    while (!client.isReady() && lifecycle.state() != QueryLifecycle.State.COMPLETED) {
      lifecycle.checkRunning();
      news.acquireUninterruptibly();
    }
  }
}
