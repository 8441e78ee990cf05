package io.hdstore.adapters.web.server;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.netty.handler.timeout.WriteTimeoutHandler;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.http.server.reactive.ServerHttpResponseDecorator;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;
import reactor.netty.http.server.HttpServerResponse;
import tools.jackson.databind.JsonNode;

/**
 * The body of a response, as a stream that a worker writes. The status stays open until the first
 * chunk is full, so a small reply is one write and an early failure has its own status. After that
 * the writer waits for a slow reader.
 */
public final class Reply extends OutputStream {
  /** The bytes that are held back before a reply starts. */
  public static final int CHUNK = 64 * 1024;

  private static final long STALL_LIMIT_MINUTES = 10;

  private final ServerHttpResponse response;
  private final Sinks.One<Mono<Void>> start;
  private final Sinks.Many<DataBuffer> chunks = Sinks.many().unicast().onBackpressureBuffer();
  private final Semaphore room = new Semaphore(2);
  private final QueryLifecycle lifecycle = new QueryLifecycle();

  private ByteBuffer chunk = ByteBuffer.allocate(CHUNK);
  private boolean streaming;
  private volatile boolean abandoned;
  private volatile boolean failed;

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
    for (int done = 0; done < length; ) {
      if (!chunk.hasRemaining()) {
        push();
      }
      int step = Math.min(length - done, chunk.remaining());
      chunk.put(bytes, offset + done, step);
      done += step;
    }
  }

  /** Sends what has been written, which settles the status. {@link #flush} does neither. */
  public void push() {
    emit(chunk.flip());
    chunk = ByteBuffer.allocate(CHUNK);
  }

  /** Sends a body that is at hand, in one write with its headers. */
  public static Mono<Void> sendWhole(ServerHttpResponse response, ByteBuffer body) {
    response.getHeaders().setContentLength(body.remaining());
    return response.writeWith(Mono.just(response.bufferFactory().wrap(body)));
  }

  void finish() {
    if (streaming) {
      emit(chunk.flip());
      chunks.tryEmitComplete();
    } else {
      start.tryEmitValue(sendWhole(response, chunk.flip()));
    }
  }

  /**
   * Once the status has gone, a failure ends the body with an error on a line of its own, and the
   * connection closes without HTTP's last chunk, which every client reports.
   */
  void fail(Throwable failure) {
    if (abandoned) {
      return;
    }
    if (!streaming) {
      start.tryEmitError(failure);
      return;
    }
    failed = true;
    byte[] error = ErrorBody.of(ErrorReplies.explain(failure)).toLine();
    ByteBuffer end = ByteBuffer.allocate(chunk.position() + 1 + error.length);
    end.put(chunk.flip()).put((byte) '\n').put(error);
    chunks.tryEmitNext(response.bufferFactory().wrap(end.flip()));
    chunks.tryEmitComplete();
  }

  /** The exchange is over, for whatever reason. */
  void abandon() {
    abandoned = true;
    room.release();
    lifecycle.cancel();
  }

  private void emit(ByteBuffer bytes) {
    if (!streaming) {
      streaming = true;
      start.tryEmitValue(Mono.defer(this::stream));
    }
    if (!abandoned) {
      room.acquireUninterruptibly();
    }
    if (abandoned) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "The caller has gone");
    }
    chunks.tryEmitNext(response.bufferFactory().wrap(bytes));
  }

  private Mono<Void> stream() {
    HttpServerResponse netty = ServerHttpResponseDecorator.getNativeResponse(response);
    // A reader that stalls for good would keep a worker and its snapshot.
    netty.withConnection(
        connection ->
            connection.addHandlerFirst(
                new WriteTimeoutHandler(STALL_LIMIT_MINUTES, TimeUnit.MINUTES)));
    return response
        .writeWith(chunks.asFlux().doOnNext(sent -> room.release()))
        .then(Mono.defer(() -> failed ? cut(netty) : Mono.empty()));
  }

  @SuppressWarnings("FutureReturnValueIgnored") // The closing cancels the exchange.
  private static Mono<Void> cut(HttpServerResponse netty) {
    netty.withConnection(connection -> connection.channel().close());
    return Mono.never();
  }
}
