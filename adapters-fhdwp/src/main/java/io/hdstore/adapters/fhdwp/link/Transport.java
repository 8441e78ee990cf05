package io.hdstore.adapters.fhdwp.link;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import io.netty.channel.Channel;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.MultiThreadIoEventLoopGroup;
import io.netty.channel.nio.NioIoHandler;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.util.NetUtil;
import io.netty.util.concurrent.DefaultThreadFactory;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import org.jspecify.annotations.Nullable;

/** The threads behind FHDWP, which start when they are first needed. A process needs one. */
public final class Transport implements AutoCloseable {
  private static final Duration GREETING_TIME = Duration.ofSeconds(10);

  private final EventLoopGroup loops =
      new MultiThreadIoEventLoopGroup(
          Math.clamp(Runtime.getRuntime().availableProcessors() / 2, 1, 8),
          new DefaultThreadFactory("fhdwp", true),
          NioIoHandler.newFactory());
  private final ExecutorService workers =
      Executors.newCachedThreadPool(new DefaultThreadFactory("fhdwp-worker", true));
  private final Duration tick;

  private volatile @Nullable InetSocketAddress source;

  public Transport() {
    this(Duration.ofSeconds(1));
  }

  /**
   * @param tick the time between keep-alives
   */
  public Transport(Duration tick) {
    this.tick = tick;
  }

  /** For work that may block. It is never interrupted, since that would close a store's files. */
  public Executor workers() {
    return workers;
  }

  /** Makes later connections leave from this local address. */
  public void dialFrom(InetAddress local) {
    source = new InetSocketAddress(local, 0);
  }

  /**
   * Starts to connect. The receiver hears how that went.
   *
   * @param peer what errors call the other end
   * @param patience the time until the greeting must have passed
   */
  public Connection dial(
      InetSocketAddress address,
      SSLContext tls,
      Purpose purpose,
      String peer,
      Duration patience,
      Receiver receiver) {
    if (loops.isShuttingDown()) {
      throw new HdException(
          ErrorCode.UPSTREAM_UNAVAILABLE, "Cannot reach " + peer + ": this end is closed");
    }
    Channel channel = new NioSocketChannel();
    Connection connection = new Connection(channel, engine(tls, true), purpose, peer, receiver);
    loops
        .register(channel)
        .addListener(
            _ -> {
              connection.start(tick, patience);
              workers.execute(() -> connect(channel, address, connection));
            });
    return connection;
  }

  /**
   * Accepts connections, and asks each peer for a certificate.
   *
   * @param receivers makes the receiver of each
   */
  public Listening listen(
      InetSocketAddress address, SSLContext tls, Purpose purpose, Supplier<Receiver> receivers) {
    return new Listening(
        loops,
        address,
        channel -> {
          SSLEngine engine = engine(tls, false);
          engine.setWantClientAuth(true);
          String peer = NetUtil.toSocketAddressString((InetSocketAddress) channel.remoteAddress());
          new Connection(channel, engine, purpose, peer, receivers.get())
              .start(tick, GREETING_TIME);
        });
  }

  @Override
  public void close() {
    loops.shutdownGracefully(0, 1, TimeUnit.SECONDS).awaitUninterruptibly();
    workers.shutdown();
  }

  /** Looking a host up may block, and is done for each connection, since the host may move. */
  private void connect(Channel channel, InetSocketAddress address, Connection connection) {
    InetSocketAddress found =
        address.isUnresolved()
            ? new InetSocketAddress(address.getHostString(), address.getPort())
            : address;
    if (found.isUnresolved()) {
      channel.eventLoop().execute(() -> connection.lose("no such host is known"));
      return;
    }
    channel
        .connect(found, source)
        .addListener(
            result -> {
              if (!result.isSuccess()) {
                connection.lose(Connection.describe(result.cause()));
              }
            });
  }

  private static SSLEngine engine(SSLContext tls, boolean client) {
    SSLEngine engine = tls.createSSLEngine();
    engine.setUseClientMode(client);
    engine.setEnabledProtocols(new String[] {ClusterTls.PROTOCOL});
    return engine;
  }
}
