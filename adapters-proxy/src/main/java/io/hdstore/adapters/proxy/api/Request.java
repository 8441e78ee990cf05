package io.hdstore.adapters.proxy.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.application.proxy.Identity;
import io.netty.handler.codec.http.HttpHeaders;

/** A request that was let in, and the connection that it came by. */
record Request(Identity identity, HttpHeaders headers, byte[] body, Conversation connection) {
  String text() {
    return new String(body, UTF_8);
  }
}
