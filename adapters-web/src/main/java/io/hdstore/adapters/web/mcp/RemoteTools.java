package io.hdstore.adapters.web.mcp;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.web.mcp.tools.Tools;
import io.hdstore.adapters.web.server.ErrorBody;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import java.util.function.BiFunction;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Runs the tools in a service. */
public final class RemoteTools implements Tools {
  private final BiFunction<String, JsonNode, JsonNode> service;

  /**
   * @param service posts JSON to a path, as whoever it has logged in as, and returns the reply
   */
  public RemoteTools(BiFunction<String, JsonNode, JsonNode> service) {
    this.service = service;
  }

  @Override
  public String call(Call call) {
    ObjectNode request =
        Json.object().put("jsonrpc", "2.0").put("id", 1).put("method", "tools/call");
    request.putObject("params").put("name", call.tool()).set("arguments", call.arguments());
    JsonNode response = service.apply(McpEndpoint.PATH, request);
    String text = response.at("/result/content/0/text").asString("");
    if (response.at("/result").has("structuredContent")) {
      return text;
    }
    throw ErrorBody.parse(text.getBytes(UTF_8))
        .map(ErrorBody::toException)
        .orElseGet(
            () ->
                new HdException(
                    ErrorCode.UPSTREAM_UNAVAILABLE, "The service answered " + response));
  }
}
