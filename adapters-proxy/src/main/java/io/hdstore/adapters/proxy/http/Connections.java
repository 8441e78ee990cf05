package io.hdstore.adapters.proxy.http;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.Tls;
import io.hdstore.application.membership.Role;
import io.hdstore.interchange.tls.ClusterTls;
import io.netty.bootstrap.Bootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.ChannelOption;
import io.netty.channel.socket.nio.NioSocketChannel;
import io.netty.handler.codec.http.HttpObjectAggregator;
import io.netty.handler.codec.http.HttpRequestEncoder;
import io.netty.handler.codec.http.HttpResponseDecoder;
import io.netty.handler.ssl.SslContext;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;

/** The connections to one proxy. Each is lent to one query or one request at a time. */
final class Connections implements AutoCloseable {
  private static final int MAX_IDLE = 64;

  private final Network network;
  private final SslContext tls;
  private final String host;
  private final int port;
  private final String peer;
  private final Deque<Connection> idle = new ArrayDeque<>();
  private boolean closed;

  Connections(Network network, ClusterTls tls, URI url) {
    this.network = network;
    this.tls = Tls.build(Tls.client(tls, tls.trustManager(Role.PROXY)));
    host = url.getHost();
    port = url.getPort() < 0 ? Api.PORT : url.getPort();
    peer = "the proxy at " + host + ":" + port;
  }

  Connection take() {
    synchronized (this) {
      while (!idle.isEmpty()) {
        Connection connection = idle.pop();
        if (connection.isFresh()) {
          return connection;
        }
        connection.close();
      }
    }
    return open();
  }

  synchronized void giveBack(Connection connection) {
    if (closed || idle.size() >= MAX_IDLE) {
      connection.close();
    } else {
      idle.push(connection);
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    idle.forEach(Connection::close);
    idle.clear();
  }

  private Connection open() {
    InetSocketAddress address = new InetSocketAddress(host, port);
    if (address.isUnresolved() || network.loop().isShuttingDown()) {
      throw Failures.unreachable(
          peer, address.isUnresolved() ? "its name is not known" : "the client is closed");
    }
    Connection connection = new Connection(peer, network);
    new Bootstrap()
        .group(network.loop())
        .channel(NioSocketChannel.class)
        .option(ChannelOption.CONNECT_TIMEOUT_MILLIS, (int) Network.CONNECT_LIMIT.toMillis())
        .handler(
            new ChannelInitializer<>() {
              @Override
              protected void initChannel(Channel channel) {
                channel
                    .pipeline()
                    .addLast(
                        tls.newHandler(channel.alloc(), host, port),
                        new HttpRequestEncoder(),
                        new HttpResponseDecoder(),
                        new HttpObjectAggregator(Network.MAX_MESSAGE_BYTES),
                        connection);
              }
            })
        .connect(address, network.source())
        .addListener(
            connected -> {
              if (!connected.isSuccess()) {
                connection.fail(Failures.unreachable(peer, connected.cause()));
              }
            });
    return connection;
  }
}
