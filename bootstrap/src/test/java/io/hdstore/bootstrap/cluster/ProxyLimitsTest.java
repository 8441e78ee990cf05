package io.hdstore.bootstrap.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.Socket;
import java.nio.file.Path;
import javax.net.ssl.SSLContext;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Past a limit, the proxy's API says so in the body of an error. */
@Timeout(60)
class ProxyLimitsTest {
  @Test
  void aLongBodyAndTooManyRequestsAreRefusedByName(@TempDir Path folder) throws Exception {
    try (Chain chain = new Chain(folder)) {
      String tooLong =
          "POST /v1/positions HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: "
              + ((80 << 20) + 1);
      assertThat(exchange(chain, tooLong + "\r\n\r\n"))
          .startsWith("HTTP/1.1 413")
          .contains("limit_exceeded", "more than 80 MiB");

      // The first needs the event loop, which before that reads the whole TLS record.
      String body = "{\"dataset\": \"a\", \"prefix\": \"\"}";
      String first =
          "POST /v1/positions HTTP/1.1\r\nContent-Length: " + body.length() + "\r\n\r\n" + body;
      String answers = exchange(chain, first + "GET /health HTTP/1.1\r\n\r\n".repeat(300));
      assertThat(answers.split("HTTP/1.1 200")).hasSize(1 + 256);
      assertThat(answers).contains("256 requests that await their response");
    }
  }

  private static String exchange(Chain chain, String requests) throws IOException {
    SSLContext tls = chain.doorTls.trustManager().context(chain.doorTls.keyManager());
    try (Socket socket =
        tls.getSocketFactory().createSocket(chain.url.getHost(), chain.url.getPort())) {
      socket.setSoTimeout(20_000);
      socket.getOutputStream().write(requests.getBytes(UTF_8));
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }
}
