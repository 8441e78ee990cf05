package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.application.dispatch.Share;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.wire.QueryEvents;
import io.netty.buffer.Unpooled;
import io.netty.channel.Channel;
import io.netty.channel.ChannelFutureListener;
import io.netty.handler.codec.http.DefaultHttpContent;
import io.netty.handler.codec.http.DefaultHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpUtil;
import io.netty.handler.codec.http.HttpVersion;
import io.netty.handler.codec.http.LastHttpContent;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import tools.jackson.databind.node.ObjectNode;

/** The response to a query in JSON, which stays open until the query ends. */
final class EventStream {
  private final Channel channel;
  private final QueryLifecycle lifecycle;
  private boolean ended;

  EventStream(Channel channel, QueryLifecycle lifecycle) {
    this.channel = channel;
    this.lifecycle = lifecycle;
  }

  void send(
      long id,
      CompletableFuture<Manifest> manifest,
      CompletableFuture<List<Share>> shares,
      Duration heartbeat) {
    HttpResponse head = new DefaultHttpResponse(HttpVersion.HTTP_1_1, HttpResponseStatus.OK);
    head.headers().set(HttpHeaderNames.CONTENT_TYPE, "application/x-ndjson");
    HttpUtil.setTransferEncodingChunked(head, true);
    HttpUtil.setKeepAlive(head, false);
    var _ = channel.write(head);
    write(QueryEvents.event("accepted").put("query_id", id));
    long millis = heartbeat.toMillis();
    Future<?> beats =
        channel.eventLoop().scheduleAtFixedRate(this::beat, millis, millis, TimeUnit.MILLISECONDS);
    lifecycle.onEnd(
        () -> {
          beats.cancel(false);
          channel.eventLoop().execute(this::end);
        });
    var _ =
        manifest
            .thenCompose(
                batches -> {
                  QueryEvents.of(batches).forEach(this::write);
                  return shares.thenApply(offered -> new QueryEvents.Outcome(batches, offered));
                })
            .thenAccept(outcome -> write(QueryEvents.result(outcome)))
            .exceptionally(
                failure -> {
                  lifecycle.fail(Failures.explained(failure));
                  return null;
                });
  }

  private void beat() {
    if (channel.isWritable()) {
      write(QueryEvents.event("heartbeat"));
    }
  }

  private void end() {
    ObjectNode event = QueryEvents.event("end");
    try {
      lifecycle.checkRunning();
    } catch (HdException reason) {
      event =
          switch (lifecycle.state()) {
            case COMPLETED -> event.put("outcome", "complete");
            case CANCELLED -> event.put("outcome", "cancel");
            case RUNNING, TIMED_OUT, FAILED -> Json.with(QueryEvents.event("error"), reason);
          };
    }
    writeNow(Json.toLine(event));
    ended = true;
    channel
        .writeAndFlush(LastHttpContent.EMPTY_LAST_CONTENT)
        .addListener(ChannelFutureListener.CLOSE);
  }

  /** Every event takes its turn on the event loop, so they keep their order from any thread. */
  private void write(ObjectNode event) {
    byte[] line = Json.toLine(event);
    channel.eventLoop().execute(() -> writeNow(line));
  }

  private void writeNow(byte[] line) {
    if (!ended) {
      var _ = channel.writeAndFlush(new DefaultHttpContent(Unpooled.wrappedBuffer(line)));
    }
  }
}
