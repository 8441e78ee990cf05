package io.hdstore.adapters.web.mcp;

import io.hdstore.adapters.web.mcp.tools.Catalog;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpSchema;
import io.modelcontextprotocol.modern.server.McpRequestContext;
import io.modelcontextprotocol.modern.server.McpServer;
import io.modelcontextprotocol.modern.server.McpSyncResponse;
import io.modelcontextprotocol.modern.server.McpTransportResponse;
import io.modelcontextprotocol.modern.server.feature.McpSyncTool;
import io.modelcontextprotocol.modern.server.feature.McpSyncToolRepository;
import io.modelcontextprotocol.modern.server.feature.ToolsFeature;
import io.modelcontextprotocol.modern.server.feature.ToolsPage;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The protocol from 2026-07-28 on, where each request names its revision. */
final class StatelessServer {
  private static final long TOOLS_KEEP_MILLIS = Duration.ofHours(1).toMillis();

  private final McpServer server;

  StatelessServer(ToolBridge bridge, String version) {
    var tools =
        new Repository(
            bridge.catalog().tools().stream().map(tool -> specify(tool, bridge)).toList());
    server =
        McpServer.builder()
            .serverInfo(McpSchema.Implementation.builder(ToolBridge.SERVER_NAME, version).build())
            .instructions(bridge.catalog().instructions())
            .jsonMapper(ToolBridge.JSON)
            .feature(
                ToolsFeature.ofSync(
                    tools,
                    ToolBridge.JSON,
                    bridge.validator(),
                    TOOLS_KEEP_MILLIS,
                    McpSchema.CacheScope.PRIVATE))
            .build();
  }

  JsonRpc.JSONRPCResponse answer(Request request, McpTransportContext context) {
    var message = new JsonRpc.JSONRPCRequest(request.method(), request.id(), request.params());
    return switch (server.handleBlocking(context, message).block()) {
      case McpTransportResponse.Result result -> result.response();
      case McpTransportResponse.Error error -> error.response();
      case null, default -> throw new IllegalStateException("No tool streams its answer");
    };
  }

  private static McpSyncTool specify(Catalog.Definition tool, ToolBridge bridge) {
    return McpSyncTool.of(
        McpSchema.Tool.builder(tool.name(), tool.input())
            .title(tool.title())
            .description(tool.description())
            .outputSchema(tool.output())
            .annotations(ToolBridge.readOnly(McpSchema.ToolAnnotations.class))
            .build(),
        (context, call) -> {
          ToolBridge.Outcome outcome =
              bridge.call(call.name(), call.arguments(), context.transportContext());
          return McpSyncResponse.result(
              McpSchema.CallToolResult.builder()
                  .addContent(McpSchema.TextContent.builder(outcome.text()).build())
                  .structuredContent(outcome.structured())
                  .isError(outcome.isError())
                  .build());
        });
  }

  private record Repository(List<McpSyncTool> tools) implements McpSyncToolRepository {
    @Override
    public ToolsPage list(McpRequestContext context, @Nullable String cursor) {
      return ToolsPage.of(tools.stream().map(McpSyncTool::definition).toList());
    }

    @Override
    public @Nullable McpSyncTool find(McpRequestContext context, String name) {
      return tools.stream()
          .filter(it -> it.definition().name().equals(name))
          .findAny()
          .orElse(null);
    }
  }
}
