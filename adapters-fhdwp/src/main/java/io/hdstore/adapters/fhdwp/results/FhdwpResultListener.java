package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.link.Listening;
import io.hdstore.adapters.fhdwp.link.Purpose;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ResultSender;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Credential;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Listens at a return address. Only storage nodes get in, and they send nothing but the streams
 * that an armed query opens.
 */
public final class FhdwpResultListener implements ResultListener, AutoCloseable {
  private final Map<String, NodeLink> nodes = new ConcurrentHashMap<>();
  private final Set<String> nearbyNodes = ConcurrentHashMap.newKeySet();
  private final LocalResults local = new LocalResults();
  private final Listening listening;
  private final ReturnAddress address;
  private final Runnable stopWatching;

  /**
   * @param tls needs no certificate of its own, only the authority's
   */
  public FhdwpResultListener(Transport transport, ClusterTls tls, ReturnRoute route) {
    Credential own = Credential.throwaway();
    listening =
        transport.listen(
            route.bind(),
            tls.trustManager().context(own.keyManager()),
            Purpose.RESULTS,
            () -> new NodeLink(tls, nodes));
    address = new ReturnAddress(route.host(), listening.address().getPort(), own.fingerprint());
    stopWatching = tls.onRevocation(() -> nodes.values().forEach(NodeLink::endIfRevoked));
  }

  @Override
  public ReturnAddress address() {
    return address;
  }

  @Override
  public Inbox arm(long queryId, QueryLifecycle lifecycle) {
    return arm(queryId, lifecycle, false);
  }

  /** This listener, with each stream's records checked against a hash at its end. */
  public ResultListener verifying() {
    return new ResultListener() {
      @Override
      public ReturnAddress address() {
        return address;
      }

      @Override
      public Inbox arm(long queryId, QueryLifecycle lifecycle) {
        return FhdwpResultListener.this.arm(queryId, lifecycle, true);
      }
    };
  }

  /** The sender for a storage node in this process, which reaches this listener by plain calls. */
  public ResultSender nearby(ResultSender remote) {
    return (query, node, lifecycle) -> {
      if (!query.returnAddress().equals(address)) {
        return remote.connect(query, node, lifecycle);
      }
      nearbyNodes.add(node);
      return local.connect(query, node, lifecycle);
    };
  }

  @Override
  public void close() {
    stopWatching.run();
    listening.close();
  }

  private Inbox arm(long queryId, QueryLifecycle lifecycle, boolean verifyHash) {
    Inbox nearby = local.arm(queryId, lifecycle);
    return (scanId, share) ->
        nearbyNodes.contains(share.node())
            ? nearby.scan(scanId, share)
            : new RemoteScan(
                nodes,
                lifecycle,
                share,
                new Opening(queryId, scanId, Opening.MAX_CREDIT, verifyHash));
  }
}
