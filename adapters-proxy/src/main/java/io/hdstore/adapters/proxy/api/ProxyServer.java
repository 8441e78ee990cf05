package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.Discovery;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.Tls;
import io.hdstore.adapters.proxy.query.Answerer;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioChannelOption;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.codec.http.HttpRequestDecoder;
import io.netty.handler.codec.http.HttpResponseEncoder;
import io.netty.handler.ssl.ClientAuth;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslHandler;
import io.netty.handler.timeout.IdleStateHandler;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import jdk.net.ExtendedSocketOptions;

/** Serves a proxy over HTTPS, to members by their certificates and to users by their secrets. */
public final class ProxyServer implements AutoCloseable {
  private final ChannelGroup connections;
  private final Channel listener;
  private final Runnable stopWatching;

  /**
   * What the API stands in front of.
   *
   * @param relays whether every storage node is in another process
   */
  public record Backend(Proxy proxy, Function<Identity, Discovery> discovery, boolean relays) {}

  public ProxyServer(
      Network network,
      ClusterTls tls,
      InetSocketAddress address,
      Callers callers,
      Backend backend) {
    Duration heartbeat = network.patience().dividedBy(5);
    var queries = new Queries(backend.proxy(), new Answerer(network, backend.relays()), heartbeat);
    var routes = new Routes(backend.proxy(), backend.discovery(), queries, network.workers());
    SslContext context = Tls.build(Tls.server(tls, ClientAuth.OPTIONAL));
    connections = new DefaultChannelGroup(network.loop().next(), /* stayClosed= */ true);
    ChannelFuture bound =
        findingLostCallers(new ServerBootstrap())
            .group(network.loop())
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    Admission admission = new Admission(callers);
                    channel
                        .pipeline()
                        .addLast(
                            context.newHandler(channel.alloc()),
                            new IdleStateHandler(0, heartbeat.toMillis(), 0, TimeUnit.MILLISECONDS),
                            new HttpRequestDecoder(),
                            new HttpResponseEncoder(),
                            admission,
                            new WholeRequests(),
                            new Conversation(channel, admission, routes));
                    connections.add(channel);
                  }
                })
            .bind(address)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw Failures.cannotListen(address, bound.cause());
    }
    listener = bound.channel();
    stopWatching = tls.onRevocation(() -> closeRevoked(tls));
  }

  public int port() {
    return ((InetSocketAddress) listener.localAddress()).getPort();
  }

  /** Drops every connection, which cancels its queries. */
  @Override
  public void close() {
    stopWatching.run();
    listener.close().awaitUninterruptibly();
    connections.close().awaitUninterruptibly();
  }

  /** A caller says nothing while it reads its results, so TCP must find one whose machine died. */
  private static ServerBootstrap findingLostCallers(ServerBootstrap server) {
    return server
        .childOption(ChannelOption.SO_KEEPALIVE, true)
        .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPIDLE), 10)
        .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPINTERVAL), 2)
        .childOption(NioChannelOption.of(ExtendedSocketOptions.TCP_KEEPCOUNT), 5);
  }

  private void closeRevoked(ClusterTls tls) {
    for (Channel connection : connections) {
      SslHandler handler = connection.pipeline().get(SslHandler.class);
      try {
        if (handler != null && handler.handshakeFuture().isSuccess()) {
          var _ = tls.peer(handler.engine().getSession());
        }
      } catch (HdException revoked) {
        var _ = connection.close();
      }
    }
  }
}
