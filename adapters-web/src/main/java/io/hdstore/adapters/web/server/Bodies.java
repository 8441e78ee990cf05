package io.hdstore.adapters.web.server;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferLimitException;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.web.reactive.function.server.ServerRequest;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Reads request bodies, within limits. */
public final class Bodies {
  /** The most bytes in a JSON request. */
  public static final int MAX_DOCUMENT = 8 << 20;

  private static final int BUFFERS_AHEAD = 16;

  private Bodies() {}

  /** The whole body of a request that carries a JSON document. */
  static Mono<byte[]> document(ServerRequest request) {
    requireWithin(request, MAX_DOCUMENT);
    return DataBufferUtils.join(request.exchange().getRequest().getBody(), MAX_DOCUMENT)
        .map(Bodies::drain)
        .defaultIfEmpty(new byte[0])
        .onErrorMap(DataBufferLimitException.class, e -> tooLarge(MAX_DOCUMENT));
  }

  /** The body as it arrives, for a worker. A body that is cut short fails the read. */
  public static InputStream stream(ServerRequest request, long limit) {
    requireWithin(request, limit);
    AtomicLong size = new AtomicLong();
    Flux<DataBuffer> body =
        request
            .exchange()
            .getRequest()
            .getBody()
            .onErrorMap(e -> new HdException(ErrorCode.INVALID_REQUEST, "The body was cut off", e))
            .handle(
                (buffer, next) -> {
                  if (size.addAndGet(buffer.readableByteCount()) > limit) {
                    DataBufferUtils.release(buffer);
                    next.error(tooLarge(limit));
                  } else {
                    next.next(buffer);
                  }
                });
    return DataBufferUtils.subscriberInputStream(body, BUFFERS_AHEAD);
  }

  /** The next line without its end, or null at the end of the stream. */
  public static byte @Nullable [] line(InputStream in) throws IOException {
    var line = new ByteArrayOutputStream();
    for (int next = in.read(); next != '\n'; next = in.read()) {
      if (next < 0) {
        return line.size() == 0 ? null : line.toByteArray();
      }
      if (line.size() == MAX_DOCUMENT) {
        throw tooLarge(MAX_DOCUMENT);
      }
      line.write(next);
    }
    return line.toByteArray();
  }

  private static void requireWithin(ServerRequest request, long limit) {
    if (request.headers().contentLength().orElse(0) > limit) {
      throw tooLarge(limit);
    }
  }

  private static byte[] drain(DataBuffer buffer) {
    byte[] bytes = new byte[buffer.readableByteCount()];
    DataBufferUtils.release(buffer.read(bytes));
    return bytes;
  }

  private static HdException tooLarge(long limit) {
    return new HdException(
        ErrorCode.LIMIT_EXCEEDED,
        "The request's body is larger than its limit of " + (limit >> 20) + " MiB");
  }
}
