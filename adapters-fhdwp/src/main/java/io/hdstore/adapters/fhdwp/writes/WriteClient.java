package io.hdstore.adapters.fhdwp.writes;

import io.hdstore.adapters.fhdwp.frame.Frame;
import io.hdstore.adapters.fhdwp.link.Purpose;
import io.hdstore.adapters.fhdwp.link.Transport;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.HdException;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.Deque;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import javax.net.ssl.SSLContext;

/**
 * Begins writes at one peer, each on a connection of its own from a pool. Frames are pipelined, so
 * a refusal may come from a later call than the one that caused it.
 */
public final class WriteClient implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofSeconds(10);
  private static final int MAX_IDLE = 8;

  private final Deque<Outflow> idle = new ConcurrentLinkedDeque<>();
  private final Set<Outflow> connected = ConcurrentHashMap.newKeySet();
  private final Beginnings beginnings = new Beginnings();
  private final Transport transport;
  private final SSLContext tls;
  private final String peer;
  private final InetSocketAddress address;
  private final Target target;
  private volatile boolean closed;

  /**
   * @param name the peer's, for errors
   */
  public WriteClient(
      Transport transport, SSLContext tls, String name, InetSocketAddress address, Target target) {
    this.transport = transport;
    this.tls = tls;
    this.peer = name + " at " + NetUtil.toSocketAddressString(address);
    this.address = address;
    this.target = target;
  }

  public Write beginWrite(WriteRequest request) {
    return beginWrite(request, Map.of());
  }

  /**
   * @param headers credentials as {@code authorization}, a door's user, and control headers
   * @throws HdException naming the peer, if it is down
   */
  public Write beginWrite(WriteRequest request, Map<String, String> headers) {
    Frame beginning = beginnings.frame(target, headers, request);
    Outflow outflow = Objects.requireNonNullElseGet(idle.poll(), this::dial);
    outflow.begin(beginning);
    return new RemoteWrite(outflow, request, this::release);
  }

  /** Closes the idle connections, and each of the others when its write ends. */
  @Override
  public void close() {
    closed = true;
    for (Outflow outflow; (outflow = idle.poll()) != null; ) {
      outflow.close();
    }
  }

  private Outflow dial() {
    Outflow outflow =
        new Outflow(
            ended -> {
              connected.remove(ended);
              idle.remove(ended);
            });
    connected.add(outflow);
    transport.dial(address, tls, Purpose.WRITES, peer, PATIENCE, outflow);
    return outflow;
  }

  private void release(Outflow outflow) {
    idle.push(outflow);
    if ((closed || idle.size() > MAX_IDLE || !connected.contains(outflow))
        && idle.remove(outflow)) {
      outflow.close();
    }
  }
}
