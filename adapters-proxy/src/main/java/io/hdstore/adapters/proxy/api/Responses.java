package io.hdstore.adapters.proxy.api;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.netty.buffer.Unpooled;
import io.netty.handler.codec.http.DefaultFullHttpResponse;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.netty.handler.codec.http.HttpVersion;
import tools.jackson.databind.JsonNode;

/** Whole responses. */
final class Responses {
  private Responses() {}

  static FullHttpResponse empty(HttpResponseStatus status) {
    return new DefaultFullHttpResponse(HttpVersion.HTTP_1_1, status, Unpooled.EMPTY_BUFFER);
  }

  static FullHttpResponse json(JsonNode document) {
    return of(200, Api.JSON, Json.toLine(document));
  }

  static FullHttpResponse error(Throwable thrown) {
    HdException failure = Failures.explained(thrown);
    FullHttpResponse response =
        of(failure.code().httpStatus(), Api.JSON, Json.toLine(Json.with(Json.object(), failure)));
    if (failure.code() == ErrorCode.UNAUTHENTICATED) {
      response.headers().set(HttpHeaderNames.WWW_AUTHENTICATE, "Basic realm=\"hdstore\"");
    }
    return response;
  }

  static FullHttpResponse of(int status, String type, byte[] body) {
    FullHttpResponse response =
        new DefaultFullHttpResponse(
            HttpVersion.HTTP_1_1, HttpResponseStatus.valueOf(status), Unpooled.wrappedBuffer(body));
    response
        .headers()
        .set(HttpHeaderNames.CONTENT_TYPE, type)
        .setInt(HttpHeaderNames.CONTENT_LENGTH, body.length);
    return response;
  }
}
