package io.hdstore.interchange.schema;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.function.Supplier;
import tools.jackson.databind.JsonNode;

/**
 * One object of a schema file, whose errors say where it is.
 *
 * @param place what errors call the object
 */
public record JsonObject(JsonNode node, String place) {
  public JsonObject {
    if (!node.isObject()) {
      throw invalid(place, "it must be a JSON object");
    }
  }

  JsonObject called(String newPlace) {
    return new JsonObject(node, newPlace);
  }

  public void allowOnly(List<String> keys, Set<String> ignored) {
    for (String key : node.propertyNames()) {
      if (!keys.contains(key) && !ignored.contains(key)) {
        throw invalid("\"" + key + "\" is not a known key. Use " + String.join(", ", keys));
      }
    }
  }

  /** Whether the key has a value. Generated schemas write null or an empty one for none. */
  public boolean has(String key) {
    JsonNode value = node.path(key);
    return node.hasNonNull(key)
        && !(value.isContainer() && value.isEmpty())
        && !(value.isString() && value.asString().isEmpty());
  }

  public String text(String key) {
    return required(key, JsonNode::isString, "a string").asString();
  }

  public String text(String key, String fallback) {
    return node.hasNonNull(key) ? text(key) : fallback;
  }

  public int count(String key) {
    return required(key, value -> value.isInt() && value.asInt() >= 0, "a whole number from 0")
        .asInt();
  }

  public int count(String key, int fallback) {
    return node.hasNonNull(key) ? count(key) : fallback;
  }

  public boolean flag(String key) {
    return node.hasNonNull(key) && required(key, JsonNode::isBoolean, "true or false").asBoolean();
  }

  public JsonObject object(String key) {
    return new JsonObject(required(key, JsonNode::isObject, "an object"), key + " of " + place);
  }

  /** Builds something whose constructor states the rules that it is given to break. */
  <T> T build(Supplier<T> constructor) {
    try {
      return constructor.get();
    } catch (IllegalArgumentException broken) {
      throw invalid(String.valueOf(broken.getMessage()));
    }
  }

  public List<JsonNode> list(String key) {
    return List.copyOf(
        required(key, value -> value.isArray() && !value.isEmpty(), "a list that is not empty")
            .values());
  }

  public HdException invalid(String rule) {
    return invalid(place, rule);
  }

  static HdException invalid(String place, String rule) {
    return new HdException(ErrorCode.INVALID_SCHEMA, "Cannot use " + place + ": " + rule);
  }

  private JsonNode required(String key, Predicate<JsonNode> fits, String form) {
    if (!node.hasNonNull(key)) {
      throw invalid("\"" + key + "\" is missing");
    }
    if (!fits.test(node.get(key))) {
      throw invalid("\"" + key + "\" must be " + form);
    }
    return node.get(key);
  }
}
