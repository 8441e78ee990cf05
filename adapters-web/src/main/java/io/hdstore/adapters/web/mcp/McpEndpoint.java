package io.hdstore.adapters.web.mcp;

import io.hdstore.adapters.web.mcp.tools.Tools;
import io.hdstore.adapters.web.server.Access;
import io.hdstore.adapters.web.server.Reply;
import io.hdstore.adapters.web.server.Workers;
import io.hdstore.application.proxy.Identity;
import io.modelcontextprotocol.modern.McpException;
import io.modelcontextprotocol.modern.McpSchema.ErrorCodes;
import java.util.Arrays;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.util.function.SingletonSupplier;
import org.springframework.web.reactive.function.server.HandlerFunction;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;

/** Streamable HTTP, with one JSON reply to each request. The first of them loads the SDK. */
public final class McpEndpoint implements HandlerFunction<ServerResponse> {
  public static final String PATH = "/mcp";

  private static final String SESSION = "Mcp-Session-Id";
  private static final String REVISION = "MCP-Protocol-Version";

  private final Workers workers;
  private final SingletonSupplier<Protocol> protocol;

  public McpEndpoint(Workers workers, Tools tools, String version) {
    this.workers = workers;
    protocol = SingletonSupplier.of(() -> new Protocol(tools, version));
  }

  @Override
  public Mono<ServerResponse> handle(ServerRequest request) {
    Identity identity = Access.identity(request);
    HttpHeaders headers = request.headers().asHttpHeaders();
    return workers.respond(
        request,
        (body, reply) -> new Exchange(headers, reply).run(protocol.obtain(), body, identity));
  }

  private record Exchange(HttpHeaders headers, Reply reply) {
    void run(Protocol protocol, byte[] body, Identity identity) {
      Object id = null;
      try {
        Request request = Request.read(body);
        id = request.id();
        var caller = new Caller(identity, headers.getFirst(SESSION), reply.lifecycle());
        protocol.receive(request, caller);
        if (id == null) {
          reply.status(HttpStatus.ACCEPTED);
          return;
        }
        if (request.method().equals("initialize")) {
          // Nothing is kept for it. It only keeps one client from cancelling another's request.
          reply.headers().set(SESSION, UUID.randomUUID().toString());
        } else {
          checkHeaders(request);
        }
        send(protocol.answer(request, caller));
      } catch (McpException refusal) {
        send(Protocol.Response.refusing(id, refusal));
      }
    }

    /** Gateways route and admit by these headers, so they must say what the body does. */
    private void checkHeaders(Request request) {
      String stated = headers.getFirst(REVISION);
      if (request.revision() != null) {
        requireHeader(REVISION, request.revision());
        requireHeader("Mcp-Method", request.method());
        if (request.method().equals("tools/call")) {
          requireHeader("Mcp-Name", request.params().get("name"));
        }
      } else if (stated != null && !Request.HANDSHAKE_REVISIONS.contains(stated)) {
        throw McpException.invalidParams(
            "A request that names no revision in _meta needs one of "
                + Request.HANDSHAKE_REVISIONS);
      }
    }

    private void requireHeader(String name, @Nullable Object value) {
      if (!Arrays.asList(value).equals(headers.get(name))) {
        throw new McpException(
            ErrorCodes.HEADER_MISMATCH,
            "The header " + name + " is missing, or differs from the body");
      }
    }

    private void send(Protocol.Response response) {
      reply.status(
          switch (response.errorCode()) {
            case 0 -> HttpStatus.OK;
            case ErrorCodes.METHOD_NOT_FOUND -> HttpStatus.NOT_FOUND;
            case ErrorCodes.INTERNAL_ERROR -> HttpStatus.INTERNAL_SERVER_ERROR;
            default -> HttpStatus.BAD_REQUEST;
          });
      reply.headers().setContentType(MediaType.APPLICATION_JSON);
      reply.write(response.json());
    }
  }
}
