package io.hdstore.adapters.proxy.http;

import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.domain.error.HdException;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpUtil;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** One connection to the proxy. A request need not wait for the response to the one before. */
final class Connection extends SimpleChannelInboundHandler<FullHttpResponse> {
  private final String peer;
  private final Network network;
  private final Deque<CompletableFuture<Response>> waiting = new ArrayDeque<>();
  private final List<FullHttpRequest> unsent = new ArrayList<>();
  private @Nullable Channel channel;
  private volatile @Nullable HdException broken;
  private volatile long lastHeard = System.nanoTime();

  Connection(String peer, Network network) {
    this.peer = peer;
    this.network = network;
  }

  CompletableFuture<Response> send(FullHttpRequest request) {
    CompletableFuture<Response> response = new CompletableFuture<>();
    onLoop(() -> sendNow(request, response));
    return response;
  }

  /** Whether it is open, and has not been idle so long that the proxy may be closing it. */
  boolean isFresh() {
    return broken == null && silence().toSeconds() < 60;
  }

  void close() {
    onLoop(() -> fail(Failures.unreachable(peer, "the connection was closed")));
  }

  void fail(HdException failure) {
    if (broken != null) {
      return;
    }
    broken = failure;
    if (channel != null) {
      var _ = channel.close();
    }
    while (!waiting.isEmpty()) {
      waiting.remove().completeExceptionally(failure);
    }
  }

  @Override
  public void channelActive(ChannelHandlerContext context) {
    channel = context.channel();
    if (broken != null) {
      var _ = context.close();
      return;
    }
    for (FullHttpRequest request : unsent) {
      var _ = context.writeAndFlush(request);
    }
    unsent.clear();
    long period = network.patience().dividedBy(4).toMillis();
    Future<?> watch =
        context.executor().scheduleAtFixedRate(this::watch, period, period, TimeUnit.MILLISECONDS);
    context.channel().closeFuture().addListener(_ -> watch.cancel(false));
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpResponse response) {
    lastHeard = System.nanoTime();
    if (response.decoderResult().isFailure() || waiting.isEmpty()) {
      fail(Failures.unreachable(peer, "its reply is cut off, or is not HTTP"));
    } else if (response.status().code() >= 200) {
      CompletableFuture<Response> waiter = waiting.remove();
      if (!HttpUtil.isKeepAlive(response)) {
        close();
      }
      waiter.complete(
          new Response(
              peer,
              response.status().code(),
              response.headers().get(HttpHeaderNames.ETAG),
              ByteBufUtil.getBytes(response.content())));
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    close();
  }

  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    fail(Failures.unreachable(peer, cause));
  }

  private void sendNow(FullHttpRequest request, CompletableFuture<Response> response) {
    if (broken != null) {
      response.completeExceptionally(broken);
      return;
    }
    if (waiting.isEmpty()) {
      lastHeard = System.nanoTime();
    }
    waiting.add(response);
    if (channel == null) {
      unsent.add(request);
    } else {
      var _ = channel.writeAndFlush(request);
    }
  }

  /** A proxy at work sends signs of life, so a silent one is hung. */
  private void watch() {
    if (!waiting.isEmpty() && silence().compareTo(network.patience()) > 0) {
      fail(
          Failures.unreachable(peer, "it was silent for " + network.patience().toMillis() + " ms"));
    }
  }

  private Duration silence() {
    return Duration.ofNanos(System.nanoTime() - lastHeard);
  }

  private void onLoop(Runnable step) {
    var loop = network.loop().next();
    if (loop.inEventLoop()) {
      step.run();
    } else if (loop.isShuttingDown()) {
      broken = Failures.unreachable(peer, "the client is closed");
      step.run();
    } else {
      loop.execute(step);
    }
  }
}
