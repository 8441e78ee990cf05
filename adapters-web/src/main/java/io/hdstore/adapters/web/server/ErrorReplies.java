package io.hdstore.adapters.web.server;

import io.hdstore.application.fault.Faults;
import io.hdstore.domain.error.HdException;
import java.nio.ByteBuffer;
import java.util.Locale;
import java.util.Objects;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebExceptionHandler;
import org.springframework.web.util.DisconnectedClientHelper;
import reactor.core.publisher.Mono;

/** Answers every failure that comes before a reply's first byte with its status and error body. */
public final class ErrorReplies implements WebExceptionHandler {
  @Override
  public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
    ServerHttpResponse response = exchange.getResponse();
    if (response.isCommitted() || DisconnectedClientHelper.isClientDisconnectedException(failure)) {
      return Mono.empty();
    }
    ErrorBody body;
    if (failure instanceof ResponseStatusException refusal) {
      HttpStatus status = HttpStatus.valueOf(refusal.getStatusCode().value());
      response.setStatusCode(status);
      response.getHeaders().addAll(refusal.getHeaders());
      ServerHttpRequest request = exchange.getRequest();
      body =
          new ErrorBody(
              status.name().toLowerCase(Locale.ROOT),
              Objects.requireNonNullElse(
                  refusal.getReason(),
                  "Nothing answers " + request.getMethod() + " " + request.getPath()));
    } else {
      HdException explained = Faults.explain(failure);
      response.setRawStatusCode(explained.code().httpStatus());
      body = ErrorBody.of(explained);
    }
    response.getHeaders().setContentType(MediaType.APPLICATION_JSON);
    return Reply.sendWhole(response, ByteBuffer.wrap(body.toLine()));
  }
}
