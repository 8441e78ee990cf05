package io.hdstore.spark.client;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ServiceTest {
  private final AtomicInteger requests = new AtomicInteger();
  private HttpServer server;
  private URI url;

  @BeforeEach
  void start() throws IOException {
    server =
        HttpServer.create(
            new InetSocketAddress(InetAddress.getByAddress(new byte[] {127, 0, 0, 1}), 0), 0);
    server.start();
    url = URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void aRequestWhoseConnectionClosesUnansweredIsSentAgain() {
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

    assertThat(new Service(url, "", "").takeSnapshot(Duration.ofMinutes(1))).isEqualTo("a");
    assertThat(requests).hasValue(2);
  }

  @Test
  void aRequestThatMetSilenceIsNotSentAgain() {
    server.createContext("/", unanswered -> requests.incrementAndGet());
    HttpRequest request = HttpRequest.newBuilder(url).timeout(Duration.ofMillis(300)).build();

    assertThatThrownBy(() -> Exchange.begin(Clients.trusting(""), request))
        .hasMessageContaining("timed out")
        .hasMessageNotContaining("java.");
    assertThat(requests).hasValueLessThan(2);
  }
}
