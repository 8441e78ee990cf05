package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.link.Purpose;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Trust;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Sends a storage node's results over one lasting connection to each return address. */
public final class FhdwpResultSender implements ResultSender, AutoCloseable {
  /** Short enough that a wrong return address fails its query in under five seconds. */
  private static final Duration PATIENCE = Duration.ofSeconds(4);

  private final Map<ReturnAddress, CallerLink> links = new ConcurrentHashMap<>();
  private final Transport transport;
  private final ClusterTls tls;

  /**
   * @param tls has the node's certificate, by whose name callers know it
   */
  public FhdwpResultSender(Transport transport, ClusterTls tls) {
    this.transport = transport;
    this.tls = tls;
  }

  @Override
  public Outlet connect(QueryRequest query, String node, QueryLifecycle lifecycle) {
    ReturnAddress address = query.returnAddress();
    if (address.host().isEmpty() || address.port() < 1 || address.port() > 0xffff) {
      var refusal =
          new HdException(
              ErrorCode.INVALID_REQUEST, "The return address " + address + " is no host and port");
      return (_, _) -> CompletableFuture.<@Nullable Void>failedFuture(refusal);
    }
    return links.computeIfAbsent(address, _ -> dial(address, node)).add(query.id(), lifecycle);
  }

  @Override
  public void close() {
    links.values().forEach(CallerLink::close);
  }

  private CallerLink dial(ReturnAddress address, String node) {
    CallerLink link = new CallerLink(transport.workers(), ended -> links.remove(address, ended));
    transport.dial(
        InetSocketAddress.createUnresolved(address.host(), address.port()),
        Trust.pinning(address.fingerprint()).context(tls.keyManager()),
        Purpose.RESULTS,
        "the return address %s from the storage node %s".formatted(address, node),
        PATIENCE,
        link);
    return link;
  }
}
