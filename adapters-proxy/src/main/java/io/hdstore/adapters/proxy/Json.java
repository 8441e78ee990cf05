package io.hdstore.adapters.proxy;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.error.HdException;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The small JSON documents of requests and replies. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder().enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION).build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static JsonNode parse(byte[] json) {
    try {
      return MAPPER.readTree(json);
    } catch (JacksonException e) {
      throw HdException.invalid("Cannot read the body as JSON: " + e.getOriginalMessage());
    }
  }

  public static byte[] toLine(JsonNode document) {
    return (document + "\n").getBytes(UTF_8);
  }

  /** Adds the {@code error} member. */
  public static ObjectNode with(ObjectNode document, HdException failure) {
    document
        .putObject("error")
        .put("code", failure.code().label())
        .put("message", failure.getMessage());
    return document;
  }
}
