package io.hdstore.spark.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class ServiceTest {
  @Test
  void aRequestWhoseConnectionClosesUnansweredIsSentAgain() throws IOException {
    AtomicInteger requests = new AtomicInteger();
    HttpServer server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.createContext(
        "/",
        exchange -> {
          try (exchange) {
            if (requests.incrementAndGet() > 1) {
              exchange.sendResponseHeaders(200, 0);
              exchange.getResponseBody().write("{\"snapshot\": \"a\"}".getBytes(UTF_8));
            }
          }
        });
    server.start();
    try {
      URI url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");

      assertThat(new Service(url, "", "").takeSnapshot(Duration.ofMinutes(1))).isEqualTo("a");
      assertThat(requests).hasValue(2);
    } finally {
      server.stop(0);
    }
  }
}
