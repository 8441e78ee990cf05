package io.hdstore.adapters.web.mcp;

import static java.util.Objects.requireNonNull;

import io.hdstore.adapters.web.mcp.tools.Tools;
import io.hdstore.adapters.web.server.Json;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.query.QueryLifecycle;
import io.modelcontextprotocol.common.McpTransportContext;
import io.modelcontextprotocol.modern.JsonRpc;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.server.McpHeaders;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.springframework.util.function.SingletonSupplier;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.node.ObjectNode;

/** Answers requests of any revision, and keeps the running ones so that a client can cancel. */
final class Protocol {
  private final SingletonSupplier<HandshakeServer> handshake;
  private final SingletonSupplier<StatelessServer> stateless;
  private final Map<Key, QueryLifecycle> running = new ConcurrentHashMap<>();

  private record Key(Identity identity, String session, Object id) {}

  /**
   * @param errorCode that of a failure which HTTP's status should show too, or else 0
   */
  record Response(byte[] json, int errorCode) {
    static Response refusing(@Nullable Object id, McpException failure) {
      ObjectNode response = Json.object().put("jsonrpc", "2.0");
      response.putPOJO("id", id).putPOJO("error", failure.error());
      return new Response(ToolBridge.MAPPER.writeValueAsBytes(response), failure.error().code());
    }
  }

  Protocol(Tools tools, String version) {
    var bridge = new ToolBridge(tools);
    handshake = SingletonSupplier.of(() -> HandshakeServer.of(bridge, version));
    stateless = SingletonSupplier.of(() -> new StatelessServer(bridge, version));
  }

  /** Acts on a notification, or makes a request known. It returns at once. */
  void receive(Request request, Caller caller) {
    if (caller.session() == null) {
      return;
    }
    if (request.id() != null) {
      Key key = new Key(caller.identity(), caller.session(), request.id());
      running.put(key, caller.lifecycle());
      caller.lifecycle().onEnd(() -> running.remove(key, caller.lifecycle()));
    } else if (request.method().equals("notifications/cancelled")) {
      Optional.ofNullable(request.params().get("requestId"))
          .map(id -> running.get(new Key(caller.identity(), requireNonNull(caller.session()), id)))
          .ifPresent(QueryLifecycle::cancel);
    }
  }

  /** Works on the calling thread. */
  Response answer(Request request, Caller caller) {
    var context =
        McpTransportContext.create(
            Map.of(
                ToolBridge.CALLER,
                caller,
                McpHeaders.TRANSPORT_CONTEXT_KEY,
                McpHeaders.NOT_MIRRORED));
    try {
      if (request.revision() == null) {
        return response(handshake.obtain().answer(request, context), 0);
      }
      JsonRpc.JSONRPCResponse response = stateless.obtain().answer(request, context);
      return response(response, response.error() == null ? 0 : response.error().code());
    } catch (JacksonException | IllegalArgumentException e) {
      return Response.refusing(
          request.id(),
          McpException.invalidParams("The parameters do not fit " + request.method()));
    }
  }

  private static Response response(Object message, int errorCode) {
    return new Response(ToolBridge.MAPPER.writeValueAsBytes(message), errorCode);
  }
}
