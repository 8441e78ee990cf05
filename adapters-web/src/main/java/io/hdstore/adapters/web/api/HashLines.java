package io.hdstore.adapters.web.api;

import io.hdstore.adapters.web.server.Bodies;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The meanings of a trace's hashes, a line for each behind a load's order, which they outgrow. */
final class HashLines {
  static final String COUNT = "hashes";

  /** So many names of missing hashes still fit one line of the reply. */
  private static final int MAX_HASHES = 250_000;

  private static final int MAX_BYTES = 64 << 20;

  private HashLines() {}

  /** The order, and the lines that follow it. */
  static byte[] write(JsonNode order, @Nullable Map<String, String> hashes) {
    ByteArrayOutputStream lines = new ByteArrayOutputStream();
    lines.writeBytes(Json.toLine(order));
    if (hashes != null) {
      hashes.forEach(
          (hash, text) ->
              lines.writeBytes(Json.toLine(Json.object().put("hash", hash).put("text", text))));
    }
    return lines.toByteArray();
  }

  /** Null if the order asks to be told of missing hashes. */
  static @Nullable Map<String, String> read(JsonNode order, InputStream body) throws IOException {
    if (order.path(COUNT).isNull()) {
      return null;
    }
    Map<String, String> hashes = new HashMap<>();
    long count = order.path(COUNT).asLong(0);
    for (long read = 0, bytes = 0; read < count; read++) {
      byte[] line = Objects.requireNonNullElse(Bodies.line(body), new byte[0]);
      bytes += line.length;
      requireWithinLimits(count, bytes);
      JsonNode entry = Json.parse(line);
      hashes.put(Json.text(entry, "hash"), Json.text(entry, "text"));
    }
    return hashes;
  }

  static void requireWithinLimits(long hashes, long bytes) {
    if (hashes > MAX_HASHES || bytes > MAX_BYTES) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED,
          "A trace takes more than %d hashes or %d MiB from other files. Join the files with cat, and load the result"
              .formatted(MAX_HASHES, MAX_BYTES >> 20));
    }
  }
}
