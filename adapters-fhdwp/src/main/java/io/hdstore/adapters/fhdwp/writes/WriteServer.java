package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.link.Listening;
import io.hdstore.adapters.fhdwp.link.Purpose;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;

/** Takes writes for the roles of one process. A lost connection discards its write. */
public final class WriteServer implements AutoCloseable {
  private final Set<Inflow> unfinished = ConcurrentHashMap.newKeySet();
  private final Listening listening;

  public WriteServer(
      Transport transport, ClusterTls tls, InetSocketAddress bind, WriteHandler handler) {
    listening =
        transport.listen(
            bind,
            tls.trustManager().context(tls.keyManager()),
            Purpose.WRITES,
            () -> {
              Inflow inflow = new Inflow(transport.workers(), tls, handler);
              unfinished.add(inflow);
              var _ = inflow.finished().thenRun(() -> unfinished.remove(inflow));
              return inflow;
            });
  }

  public InetSocketAddress address() {
    return listening.address();
  }

  /** Discards the open writes, and gives those that are committing some time to finish. */
  @Override
  public void close() {
    listening.close();
    CompletableFuture.allOf(
            unfinished.stream().map(Inflow::finished).toArray(CompletableFuture<?>[]::new))
        .completeOnTimeout(null, 15, TimeUnit.SECONDS)
        .join();
  }
}
