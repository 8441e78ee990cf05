package io.hdstore.adapters.proxy.http;

import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.domain.error.HdException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/**
 * A whole response of the proxy, or of whatever stands in its place.
 *
 * @param peer what errors call the proxy
 */
record Response(String peer, int status, @Nullable String tag, byte[] body) {
  interface Reader<T> {
    T read(byte[] body) throws IOException;
  }

  /** Throws the error that the response reports, or one that says that it makes no sense. */
  <T> T read(Reader<T> reader) {
    if (status != 200) {
      throw failure();
    }
    try {
      return reader.read(body);
    } catch (IOException | HdException | JacksonException malformed) {
      throw Failures.unreachable(peer, "its reply cannot be read. " + malformed.getMessage());
    }
  }

  private HdException failure() {
    try {
      JsonNode error = Json.parse(body).required("error");
      return Failures.of(error.required("code").asString(), error.required("message").asString());
    } catch (HdException | JacksonException notOurs) {
      return Failures.unreachable(peer, "it answered with the status " + status);
    }
  }
}
