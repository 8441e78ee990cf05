package io.hdstore.adapters.web.mcp;

import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.spec.ProtocolVersions;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.type.TypeReference;
import tools.jackson.databind.JsonNode;

/**
 * A JSON-RPC message from a client.
 *
 * @param id null for a notification
 */
record Request(@Nullable Object id, String method, Map<String, Object> params) {
  static final List<String> HANDSHAKE_REVISIONS =
      List.of(
          ProtocolVersions.MCP_2024_11_05,
          ProtocolVersions.MCP_2025_03_26,
          ProtocolVersions.MCP_2025_06_18,
          ProtocolVersions.MCP_2025_11_25);

  /**
   * @throws McpException if it is no such message
   */
  static Request read(byte[] json) {
    JsonNode message;
    try {
      message = ToolBridge.MAPPER.readTree(json);
    } catch (JacksonException e) {
      throw new McpException(
          McpSchema.ErrorCodes.PARSE_ERROR,
          "Cannot read the message as JSON: " + e.getOriginalMessage());
    }
    JsonNode id = message.path("id");
    JsonNode params = message.path("params");
    if (!message.path("jsonrpc").asString("").equals("2.0")
        || !message.path("method").isString()
        || message.path("method").asString().isBlank()
        || !(id.isMissingNode() || id.isString() || id.isInt() || id.isLong())
        || !(params.isMissingNode() || params.isNull() || params.isObject())) {
      throw new McpException(
          McpSchema.ErrorCodes.INVALID_REQUEST, "Send one JSON-RPC 2.0 request or notification");
    }
    return new Request(
        id.isMissingNode() ? null : ToolBridge.MAPPER.treeToValue(id, Object.class),
        message.path("method").asString(),
        params.isObject()
            ? ToolBridge.MAPPER.treeToValue(params, new TypeReference<Map<String, Object>>() {})
            : Map.of());
  }

  /** The revision that it names itself, as only clients without a handshake do. */
  @Nullable Object revision() {
    return params.get("_meta") instanceof Map<?, ?> meta
        ? meta.get(McpSchema.MetaKeys.PROTOCOL_VERSION)
        : null;
  }
}
