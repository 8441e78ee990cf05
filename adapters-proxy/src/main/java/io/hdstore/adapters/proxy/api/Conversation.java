package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.netty.buffer.ByteBufUtil;
import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.SimpleChannelInboundHandler;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.timeout.IdleStateEvent;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** One connection to the API. It answers requests in order, and its queries die with it. */
final class Conversation extends SimpleChannelInboundHandler<FullHttpRequest> {
  private static final int MAX_UNANSWERED = 256;
  private static final Duration IDLE_LIMIT = Duration.ofMinutes(2);

  private final Channel channel;
  private final Admission admission;
  private final Routes routes;
  private final Deque<Pending> pending = new ArrayDeque<>();
  private final Set<QueryLifecycle> queries = ConcurrentHashMap.newKeySet();
  private int unanswered;
  private boolean overrun;
  private long lastUse = System.nanoTime();

  private record Pending(
      CompletableFuture<FullHttpResponse> response, boolean wantsSigns, boolean isLast) {}

  Conversation(Channel channel, Admission admission, Routes routes) {
    this.channel = channel;
    this.admission = admission;
    this.routes = routes;
  }

  Channel channel() {
    return channel;
  }

  /** Has the query cancelled if the connection closes before it ends. */
  void hold(QueryLifecycle query) {
    if (queries.size() >= MAX_UNANSWERED) {
      query.cancel();
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED, "One connection may hold " + MAX_UNANSWERED + " queries");
    }
    queries.add(query);
    query.onEnd(() -> queries.remove(query));
    if (!channel.isActive()) {
      query.cancel();
    }
  }

  @Override
  protected void channelRead0(ChannelHandlerContext context, FullHttpRequest request) {
    if (overrun) {
      return;
    }
    overrun = ++unanswered > MAX_UNANSWERED;
    CompletableFuture<FullHttpResponse> response =
        Replies.of(() -> answer(request)).exceptionally(Responses::error);
    pending.add(
        new Pending(
            response,
            request.headers().containsValue("prefer", Api.PROCESSING, true),
            overrun || isUnreadable(request) || !HttpUtil.isKeepAlive(request)));
    var _ = response.thenRun(this::sendReady);
  }

  private CompletableFuture<FullHttpResponse> answer(FullHttpRequest request) {
    if (overrun) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "One connection may have %d requests that await their response. This one and those after it were not run"
              .formatted(MAX_UNANSWERED));
    }
    if (isUnreadable(request)) {
      throw HdException.invalid("Cannot read the request as HTTP");
    }
    if (request.decoderResult().cause() instanceof HdException refusal) {
      throw refusal;
    }
    return routes.answer(
        request.method().name() + " " + request.uri(),
        () ->
            new Request(
                admission.identity(),
                request.headers(),
                ByteBufUtil.getBytes(request.content()),
                this));
  }

  private static boolean isUnreadable(FullHttpRequest request) {
    return request.decoderResult().isFailure()
        && !(request.decoderResult().cause() instanceof HdException);
  }

  private void sendReady() {
    if (!channel.eventLoop().inEventLoop()) {
      channel.eventLoop().execute(this::sendReady);
      return;
    }
    while (!pending.isEmpty() && pending.getFirst().response().isDone()) {
      Pending next = pending.remove();
      channel
          .writeAndFlush(next.response().join())
          .addListener(
              _ -> {
                unanswered--;
                lastUse = System.nanoTime();
                if (next.isLast()) {
                  var _ = channel.close();
                }
              });
    }
  }

  @Override
  public void userEventTriggered(ChannelHandlerContext context, Object event) {
    if (!(event instanceof IdleStateEvent)) {
      return;
    }
    if (!pending.isEmpty() && pending.getFirst().wantsSigns()) {
      var _ = context.writeAndFlush(Responses.empty(HttpResponseStatus.PROCESSING));
    } else if (pending.isEmpty()
        && queries.isEmpty()
        && System.nanoTime() - lastUse > IDLE_LIMIT.toNanos()) {
      var _ = context.close();
    }
  }

  @Override
  public void channelInactive(ChannelHandlerContext context) {
    queries.forEach(query -> query.cancel(Failures.lost("its caller to the proxy")));
  }

  /** A failed handshake or a reset is the caller's to report. */
  @Override
  public void exceptionCaught(ChannelHandlerContext context, Throwable cause) {
    var _ = context.close();
  }
}
