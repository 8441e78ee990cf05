package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.Failures;
import io.hdstore.application.access.Gate;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.proxy.Identity;
import io.netty.channel.ChannelHandlerContext;
import io.netty.channel.ChannelInboundHandlerAdapter;
import io.netty.handler.codec.http.DefaultFullHttpRequest;
import io.netty.handler.codec.http.HttpRequest;
import io.netty.handler.ssl.SslHandler;
import io.netty.util.ReferenceCountUtil;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.CompletableFuture;

/** Decides on each request from its head, so that a stranger's body is never kept. */
final class Admission extends ChannelInboundHandlerAdapter {
  private final Callers callers;
  private final Deque<Object> held = new ArrayDeque<>();
  private CompletableFuture<Identity> verdict = CompletableFuture.failedFuture(Gate.refusal());
  private boolean deciding;

  Admission(Callers callers) {
    this.callers = callers;
  }

  /** Who sent the request that was last passed on. It throws if that one was refused. */
  Identity identity() {
    return Failures.await(verdict);
  }

  @Override
  public void channelRead(ChannelHandlerContext context, Object message) {
    held.add(message);
    drain(context);
  }

  @Override
  public void handlerRemoved(ChannelHandlerContext context) {
    held.forEach(ReferenceCountUtil::release);
    held.clear();
  }

  private void drain(ChannelHandlerContext context) {
    while (!deciding && !held.isEmpty()) {
      Object message = held.remove();
      if (message instanceof HttpRequest head) {
        verdict = Replies.of(() -> decide(context, head));
        if (verdict.isDone()) {
          pass(context, head);
        } else {
          await(context, head);
        }
      } else if (verdict.isCompletedExceptionally()) {
        ReferenceCountUtil.release(message);
      } else {
        context.fireChannelRead(message);
      }
    }
  }

  private CompletableFuture<Identity> decide(ChannelHandlerContext context, HttpRequest head) {
    InetAddress from = ((InetSocketAddress) context.channel().remoteAddress()).getAddress();
    return callers
        .recognize(
            context.pipeline().get(SslHandler.class).engine().getSession(),
            from,
            head.headers()::getAll)
        .map(CompletableFuture::completedFuture)
        .orElseGet(
            () ->
                CompletableFuture.supplyAsync(() -> callers.verify(from, head.headers()::getAll)));
  }

  private void await(ChannelHandlerContext context, HttpRequest head) {
    deciding = true;
    context.channel().config().setAutoRead(false);
    var _ =
        verdict.whenCompleteAsync(
            (_, _) -> {
              deciding = false;
              context.channel().config().setAutoRead(true);
              if (context.channel().isActive()) {
                pass(context, head);
                drain(context);
              }
            },
            context.executor());
  }

  private void pass(ChannelHandlerContext context, HttpRequest head) {
    if (verdict.isCompletedExceptionally()) {
      var bare = new DefaultFullHttpRequest(head.protocolVersion(), head.method(), head.uri());
      bare.setDecoderResult(head.decoderResult());
      ReferenceCountUtil.release(head);
      context.fireChannelRead(bare);
    } else {
      context.fireChannelRead(head);
    }
  }
}
