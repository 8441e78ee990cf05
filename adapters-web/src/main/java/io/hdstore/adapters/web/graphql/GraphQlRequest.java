package io.hdstore.adapters.web.graphql;

import io.hdstore.adapters.web.server.Json;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The body of a request. */
public record GraphQlRequest(
    String query, @Nullable String operationName, Map<String, Object> variables) {

  static GraphQlRequest read(byte[] body) {
    JsonNode document = Json.parse(body);
    JsonNode variables = document.path("variables");
    if (document.hasNonNull("variables") && !variables.isObject()) {
      throw new HdException(ErrorCode.INVALID_REQUEST, "\"variables\" must be a JSON object");
    }
    return new GraphQlRequest(
        Json.text(document, "query"),
        Json.optionalText(document, "operationName"),
        variables.isObject()
            ? JsonMapper.shared().convertValue(variables, new TypeReference<>() {})
            : Map.of());
  }
}
