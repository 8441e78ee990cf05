package io.hdstore.adapters.fhdwp.link;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.netty.bootstrap.ServerBootstrap;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFuture;
import io.netty.channel.ChannelInitializer;
import io.netty.channel.EventLoopGroup;
import io.netty.channel.group.ChannelGroup;
import io.netty.channel.group.DefaultChannelGroup;
import io.netty.channel.socket.nio.NioServerSocketChannel;
import io.netty.util.NetUtil;
import java.net.InetSocketAddress;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;

/** A bound port and the connections that came in by it. */
public final class Listening implements AutoCloseable {
  private static final int MAX_CONNECTIONS = 1024;

  private final ChannelGroup channels;
  private final InetSocketAddress address;

  Listening(EventLoopGroup loops, InetSocketAddress wanted, Consumer<Channel> accept) {
    channels = new DefaultChannelGroup(loops.next(), true);
    ChannelFuture bound =
        new ServerBootstrap()
            .group(loops)
            .channel(NioServerSocketChannel.class)
            .childHandler(
                new ChannelInitializer<>() {
                  @Override
                  protected void initChannel(Channel channel) {
                    if (channels.size() > MAX_CONNECTIONS) {
                      var _ = channel.close();
                    } else {
                      accept.accept(channel);
                      channels.add(channel);
                    }
                  }
                })
            .bind(wanted)
            .awaitUninterruptibly();
    if (!bound.isSuccess()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot listen for FHDWP on %s: %s"
              .formatted(NetUtil.toSocketAddressString(wanted), Connection.describe(bound.cause())),
          bound.cause());
    }
    channels.add(bound.channel());
    address = (InetSocketAddress) bound.channel().localAddress();
  }

  public InetSocketAddress address() {
    return address;
  }

  @Override
  public void close() {
    channels.close().awaitUninterruptibly(5, TimeUnit.SECONDS);
  }
}
