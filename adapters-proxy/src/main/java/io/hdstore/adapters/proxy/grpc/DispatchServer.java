package io.hdstore.adapters.proxy.grpc;

import io.grpc.Server;
import io.grpc.ServerInterceptors;
import io.grpc.netty.NettyServerBuilder;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.Tls;
import io.hdstore.interchange.log.GrpcLog;
import io.hdstore.interchange.tls.ClusterTls;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.handler.ssl.ClientAuth;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;

/** Serves a process's controller and storage node to members that have a certificate. */
public final class DispatchServer implements AutoCloseable {
  private final Server server;
  private final Runnable stopWatching;

  public DispatchServer(Network network, InetSocketAddress address, ServedRoles roles) {
    GrpcLog.omitCallersThatLeave();
    ClusterTls tls = roles.tls();
    var service = new DispatchService(network, roles);
    server =
        NettyServerBuilder.forAddress(address)
            .bossEventLoopGroup(network.loop())
            .workerEventLoopGroup(network.loop())
            .channelType(NioServerSocketChannel.class)
            .directExecutor()
            .sslContext(Grpc.tls(Tls.server(tls, ClientAuth.REQUIRE)))
            .flowControlWindow(Grpc.WINDOW_BYTES)
            .maxInboundMessageSize(Network.MAX_MESSAGE_BYTES)
            .keepAliveTime(Grpc.PING_SECONDS, TimeUnit.SECONDS)
            .keepAliveTimeout(network.patience().toMillis(), TimeUnit.MILLISECONDS)
            .permitKeepAliveTime(1, TimeUnit.SECONDS)
            .permitKeepAliveWithoutCalls(true)
            .addService(ServerInterceptors.intercept(service, new Sessions()))
            .build();
    try {
      server.start();
    } catch (IOException e) {
      throw Failures.cannotListen(address, e);
    }
    stopWatching = tls.onRevocation(service::cancelRevoked);
  }

  public int port() {
    return server.getPort();
  }

  /** Drops every connection, which cancels its queries. */
  @Override
  public void close() {
    stopWatching.run();
    try {
      server.shutdownNow().awaitTermination(5, TimeUnit.SECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}
