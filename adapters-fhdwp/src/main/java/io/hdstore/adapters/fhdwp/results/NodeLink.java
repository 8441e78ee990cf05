package io.hdstore.adapters.fhdwp.results;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.link.Connection;
import io.hdstore.adapters.fhdwp.link.Receiver;
import io.hdstore.application.membership.Peer;
import io.hdstore.application.membership.Role;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.interchange.tls.ClusterTls;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A listener's connection from one storage node, over which it opens streams. */
final class NodeLink implements Receiver {
  private final Map<Integer, IncomingStream> streams = new ConcurrentHashMap<>();
  private final AtomicInteger ids = new AtomicInteger();
  private final ClusterTls tls;
  private final Map<String, NodeLink> byName;
  private volatile @Nullable Admitted admitted;
  private volatile @Nullable HdException loss;

  private record Admitted(Peer node, Connection connection) {}

  /**
   * @param byName where it lists itself once the node has shown its certificate
   */
  NodeLink(ClusterTls tls, Map<String, NodeLink> byName) {
    this.tls = tls;
    this.byName = byName;
  }

  IncomingStream open(Opening opening, Consumer<ScanStats> stats) {
    Admitted peer = Objects.requireNonNull(admitted);
    int id = ids.updateAndGet(last -> last == -1 ? 1 : last + 1);
    var stream =
        new IncomingStream(
            peer.connection(), peer.node().name(), id, opening, stats, () -> streams.remove(id));
    streams.put(id, stream);
    peer.connection().send(opening.frame(id));
    HdException reason = loss;
    if (reason != null) {
      stream.fail(reason);
    }
    return stream;
  }

  void endIfRevoked() {
    Admitted peer = Objects.requireNonNull(admitted);
    try {
      tls.recheck(peer.node());
    } catch (HdException revoked) {
      ended(revoked);
      peer.connection().fail(0, revoked);
    }
  }

  @Override
  public void opened(Connection connection) {
    Peer node = tls.check(connection.session(), Role.STORAGE);
    admitted = new Admitted(node, connection);
    connection.admit();
    // A node connects again only when it has given its earlier connection up.
    NodeLink earlier = byName.put(node.name(), this);
    if (earlier != null) {
      Objects.requireNonNull(earlier.admitted).connection().close();
    }
  }

  @Override
  public void received(Frame frame) {
    IncomingStream stream = streams.get(frame.stream());
    if (stream != null) {
      stream.receive(frame);
    } else if (frame.stream() == 0 || frame.stream() - ids.get() > 0) {
      throw frame.unexpected();
    }
  }

  @Override
  public void ended(HdException reason) {
    Admitted peer = admitted;
    if (peer != null) {
      HdException named = IncomingStream.failureOf(peer.node().name(), reason.getMessage());
      loss = named;
      byName.remove(peer.node().name(), this);
      streams.values().forEach(stream -> stream.fail(named));
    }
  }
}
