package io.hdstore.adapters.web.mcp;

import static java.util.Objects.requireNonNull;

import io.hdstore.adapters.web.mcp.tools.Catalog;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.server.McpServer;
import io.modelcontextprotocol.server.McpStatelessServerFeatures.SyncToolSpecification;
import io.modelcontextprotocol.server.McpStatelessServerHandler;
import io.modelcontextprotocol.spec.McpSchema;
import io.modelcontextprotocol.spec.McpStatelessServerTransport;
import java.util.List;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The revisions of the protocol up to 2025-11-25, whose clients begin with {@code initialize}. */
final class HandshakeServer implements McpStatelessServerTransport {
  private @Nullable McpStatelessServerHandler handler;

  private HandshakeServer() {}

  static HandshakeServer of(ToolBridge bridge, String version) {
    HandshakeServer server = new HandshakeServer();
    McpServer.sync(server)
        .serverInfo(ToolBridge.SERVER_NAME, version)
        .instructions(bridge.catalog().instructions())
        .capabilities(McpSchema.ServerCapabilities.builder().tools(false).build())
        .jsonMapper(ToolBridge.JSON)
        .jsonSchemaValidator(bridge.validator())
        .immediateExecution(true)
        .tools(bridge.catalog().tools().stream().map(tool -> specify(tool, bridge)).toList())
        .build();
    return server;
  }

  Object answer(Request request, McpTransportContext context) {
    var message = new McpSchema.JSONRPCRequest(request.method(), request.id(), request.params());
    return requireNonNull(requireNonNull(handler).handleRequest(context, message).block());
  }

  @Override
  public void setMcpHandler(McpStatelessServerHandler newHandler) {
    handler = newHandler;
  }

  @Override
  public List<String> protocolVersions() {
    return Request.HANDSHAKE_REVISIONS;
  }

  @Override
  public Mono<Void> closeGracefully() {
    return Mono.empty();
  }

  private static SyncToolSpecification specify(Catalog.Definition tool, ToolBridge bridge) {
    return new SyncToolSpecification(
        McpSchema.Tool.builder(tool.name(), tool.input())
            .title(tool.title())
            .description(tool.description())
            .outputSchema(tool.output())
            .annotations(ToolBridge.readOnly(McpSchema.ToolAnnotations.class))
            .build(),
        (context, call) -> {
          ToolBridge.Outcome outcome = bridge.call(call.name(), call.arguments(), context);
          return new McpSchema.CallToolResult(
              List.of(McpSchema.TextContent.builder(outcome.text()).build()),
              outcome.isError(),
              outcome.structured(),
              null);
        });
  }
}
