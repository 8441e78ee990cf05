package io.hdstore.adapters.web.server;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.netty.channel.Channel;
import io.netty.handler.timeout.WriteTimeoutHandler;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.JsonNode;

/**
 * The body of a response, as a stream that a worker writes. The status stays open until the first
 * chunk is full, so a small reply is one write and an early failure has its own status. After that
 * the writer waits for a slow reader.
 */
public final class Reply extends OutputStream implements WritableByteChannel {
  /** The bytes that are held back before a reply starts. */
  public static final int CHUNK = 64 * 1024;

  private static final long STALL_LIMIT_MINUTES = 10;

  private final ServerHttpResponse response;
  private final Sinks.One<Mono<Void>> start;
  private final Sinks.Empty<Void> end = Sinks.empty();
  private final QueryLifecycle lifecycle = new QueryLifecycle();
  private final ByteBuffer held = ByteBuffer.allocate(CHUNK);

  /** The connection once the first chunk has gone, or nothing if the caller went before that. */
  private final CompletableFuture<Optional<Channel>> begun = new CompletableFuture<>();

  private @Nullable StreamedBody rest;
  private volatile boolean abandoned;

  Reply(ServerHttpResponse response, Sinks.One<Mono<Void>> start) {
    this.response = response;
    this.start = start;
  }

  /** The headers, which can be changed until the first chunk is sent. */
  public HttpHeaders headers() {
    return response.getHeaders();
  }

  public void status(HttpStatus status) {
    response.setStatusCode(status);
  }

  /** Cancelled when the caller goes. */
  public QueryLifecycle lifecycle() {
    return lifecycle;
  }

  public void json(JsonNode document) {
    headers().setContentType(MediaType.APPLICATION_JSON);
    write(Json.toLine(document));
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value});
  }

  @Override
  public void write(byte[] bytes) {
    write(bytes, 0, bytes.length);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    write(ByteBuffer.wrap(bytes, offset, length));
  }

  @Override
  public int write(ByteBuffer source) {
    int length = source.remaining();
    if (rest == null && length <= held.remaining()) {
      held.put(source);
    } else {
      streamed().write(source);
    }
    return length;
  }

  @Override
  public boolean isOpen() {
    return !abandoned;
  }

  /** Sends what has been written, which settles the status. {@link #flush} does neither. */
  public void push() {
    streamed().push();
  }

  /** Sends a body that is at hand, in one write with its headers. */
  public static Mono<Void> sendWhole(ServerHttpResponse response, ByteBuffer body) {
    response.getHeaders().setContentLength(body.remaining());
    return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
  }

  void finish() {
    if (rest == null) {
      start.tryEmitValue(sendWhole(response, held.flip()));
    } else {
      rest.finish();
      // Reactor Netty ends a response safely only on the connection's own thread.
      rest.runOnEventLoop(end::tryEmitEmpty);
    }
  }

  /**
   * Once the status has gone, a failure ends the body with an error on a line of its own, and the
   * connection closes without HTTP's last chunk, which every client reports.
   */
  void fail(Throwable failure) {
    if (rest == null) {
      if (!abandoned) {
        start.tryEmitError(failure);
      }
      return;
    }
    try {
      if (!abandoned) {
        write('\n');
        write(ErrorBody.of(Faults.explain(failure)).toLine());
        rest.finish();
      }
    } catch (HdException gone) {
      // Nobody is left to tell.
    } finally {
      rest.cut();
    }
  }

  /** The exchange is over, for whatever reason. */
  void abandon() {
    abandoned = true;
    begun.complete(Optional.empty());
    lifecycle.cancel();
  }

  private StreamedBody streamed() {
    if (abandoned) {
      throw StreamedBody.callerHasGone();
    }
    if (rest == null) {
      start.tryEmitValue(Mono.defer(this::begin));
      rest = new StreamedBody(begun.join().orElseThrow(StreamedBody::callerHasGone));
    }
    return rest;
  }

  private Mono<Void> begin() {
    HttpServerResponse netty = ServerHttpResponseDecorator.getNativeResponse(response);
    // A reader that stalls for good would keep a worker and its snapshot.
    netty.withConnection(
        connection ->
            connection.addHandlerFirst(
                new WriteTimeoutHandler(STALL_LIMIT_MINUTES, TimeUnit.MINUTES)));
    // A Mono would be sent as the whole body.
    Flux<DataBuffer> first = Flux.just(response.bufferFactory().wrap(held.flip())).hide();
    return response
        .writeWith(first)
        .doOnSuccess(
            _ ->
                netty.withConnection(
                    connection -> begun.complete(Optional.of(connection.channel()))))
        .then(end.asMono());
  }
}
