package io.hdstore.adapters.dms;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpsConfigurator;
import com.sun.net.httpserver.HttpsExchange;
import com.sun.net.httpserver.HttpsParameters;
import com.sun.net.httpserver.HttpsServer;
import io.hdstore.application.fault.Faults;
import io.hdstore.application.membership.Dms;
import io.hdstore.application.membership.Peer;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.tls.ClusterTls;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.nio.charset.StandardCharsets;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import javax.net.ssl.SSLParameters;

/** The DMS's listener. A caller needs a certificate for everything but registering. */
final class HttpsApi implements AutoCloseable {
  private static final int MAX_MEMBER_BYTES = 16 << 20;
  private static final int MAX_STRANGER_BYTES = 16 << 10;

  private final ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor();
  private final DmsApi api;
  private final ClusterTls tls;
  private final Dms dms;
  private final HttpsServer server;

  HttpsApi(InetSocketAddress bind, DmsApi api, Dms dms, ClusterTls tls) {
    this.api = api;
    this.dms = dms;
    this.tls = tls;
    // The JDK's server takes these from nowhere else.
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "30");
    try {
      server = HttpsServer.create(bind, 0);
    } catch (IOException failure) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "The DMS cannot listen on %s:%d: %s"
              .formatted(bind.getHostString(), bind.getPort(), failure.getMessage()),
          failure);
    }
    server.setHttpsConfigurator(
        new HttpsConfigurator(tls.trustManager().context(tls.keyManager())) {
          @Override
          public void configure(HttpsParameters connection) {
            SSLParameters parameters = getSSLContext().getDefaultSSLParameters();
            parameters.setProtocols(new String[] {ClusterTls.PROTOCOL});
            parameters.setWantClientAuth(true);
            connection.setSSLParameters(parameters);
          }
        });
    server.createContext(Call.PREFIX, this::serve);
    server.setExecutor(threads);
    server.start();
  }

  InetSocketAddress address() {
    return server.getAddress();
  }

  private void serve(HttpExchange exchange) throws IOException {
    try (exchange) {
      try {
        send(exchange, 200, answer((HttpsExchange) exchange));
      } catch (RuntimeException failure) {
        HdException refusal = Faults.explain(failure);
        refuse(exchange, refusal.code(), refusal.getMessage());
      }
    }
  }

  private Object answer(HttpsExchange exchange) throws IOException {
    // Revocation is checked here and not in the handshake, so that the member is told why.
    Peer peer = tls.peer(exchange.getSSLSession()).map(dms::requireCurrent).orElse(null);
    int limit = peer == null ? MAX_STRANGER_BYTES : MAX_MEMBER_BYTES;
    byte[] body = exchange.getRequestBody().readNBytes(limit + 1);
    if (body.length > limit) {
      throw new HdException(
          ErrorCode.LIMIT_EXCEEDED, "The request is longer than " + limit + " bytes");
    }
    return api.handle(
        exchange.getRequestURI().getPath().substring(Call.PREFIX.length()),
        peer,
        new String(body, StandardCharsets.UTF_8));
  }

  private static void refuse(HttpExchange exchange, ErrorCode code, String message)
      throws IOException {
    send(exchange, code.httpStatus(), new Call.Failure(new Call.Reason(code.label(), message)));
  }

  private static void send(HttpExchange exchange, int status, Object answer) throws IOException {
    byte[] body = Json.write(answer).getBytes(StandardCharsets.UTF_8);
    exchange.getResponseHeaders().set("Content-Type", "application/json");
    exchange.sendResponseHeaders(status, body.length);
    exchange.getResponseBody().write(body);
  }

  @Override
  public void close() {
    server.stop(0);
    threads.shutdownNow();
  }
}
