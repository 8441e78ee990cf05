package io.hdstore.adapters.web.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** The small JSON documents of requests and replies. */
public final class Json {
  private static final JsonMapper MAPPER =
      JsonMapper.builder()
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .build();

  private Json() {}

  public static ObjectNode object() {
    return MAPPER.createObjectNode();
  }

  public static JsonNode parse(byte[] json) {
    try {
      return MAPPER.readTree(json);
    } catch (JacksonException e) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST, "Cannot read the body as JSON: " + e.getOriginalMessage(), e);
    }
  }

  /** The text of a member, or null if the document has none of that name. */
  public static @Nullable String optionalText(JsonNode document, String name) {
    return document.hasNonNull(name) ? text(document, name) : null;
  }

  public static String text(JsonNode document, String name) {
    if (!document.path(name).isString()) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "The body must be a JSON object with a string named \"" + name + "\"");
    }
    return document.path(name).asString();
  }

  /** The record that a member of a request holds. */
  public static <T extends Record> T record(JsonNode member, Class<T> type) {
    try {
      return MAPPER.treeToValue(member, type);
    } catch (JacksonException e) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Cannot read the member \"%s\": it has the wrong form"
              .formatted(type.getSimpleName().toLowerCase(Locale.ROOT)),
          e);
    }
  }

  /** The document on one line, with its line end. */
  public static byte[] toLine(JsonNode document) {
    return (MAPPER.writeValueAsString(document) + "\n").getBytes(UTF_8);
  }
}
