package io.hdstore.benchmarks.soak;

import io.hdstore.benchmarks.engine.OpenServer;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.IOUtils;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Plain requests to a server's HTTP ports. */
final class Api {
  private Api() {}

  static HttpURLConnection open(
      String address, String method, String path, String body, Map<String, String> headers)
      throws IOException {
    var call = (HttpURLConnection) URI.create("http://" + address + path).toURL().openConnection();
    call.setRequestMethod(method);
    headers.forEach(call::setRequestProperty);
    if (!body.isEmpty()) {
      call.setDoOutput(true);
      call.getOutputStream().write(body.getBytes(StandardCharsets.UTF_8));
    }
    if (call.getResponseCode() / 100 != 2) {
      throw new IOException(
          "%s %s: %d %s"
              .formatted(
                  method,
                  path,
                  call.getResponseCode(),
                  call.getErrorStream() == null
                      ? ""
                      : IOUtils.toString(call.getErrorStream(), StandardCharsets.UTF_8)));
    }
    return call;
  }

  static JsonNode json(String address, String method, String path, String body) throws IOException {
    return json(open(address, method, path, body, Map.of()));
  }

  static JsonNode json(HttpURLConnection call) throws IOException {
    return JsonMapper.shared().readTree(call.getInputStream());
  }

  static JsonNode running(String address) throws IOException {
    return json(address, "GET", "/v1/queries", "").path("queries");
  }

  /** The sum of a metric over all its labels. */
  static long metric(OpenServer server, String name) throws IOException {
    List<String> lines =
        IOUtils.toString(server.metrics(), StandardCharsets.UTF_8)
            .lines()
            .filter(line -> line.startsWith(name + " ") || line.startsWith(name + "{"))
            .toList();
    if (lines.isEmpty()) {
      throw new IOException("The server has no metric " + name);
    }
    return (long)
        lines.stream()
            .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
            .sum();
  }
}
