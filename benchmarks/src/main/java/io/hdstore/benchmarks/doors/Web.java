package io.hdstore.benchmarks.doors;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A client of the HTTP port, which keeps its connection and times each exchange. */
record Web(URI url) {
  /**
   * @param millis until the last byte of the answer, without reading it as JSON
   */
  record Timed(JsonNode answer, double millis) {}

  String get(String path) throws IOException {
    try (InputStream in = url.resolve(path).toURL().openStream()) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  Timed sql(String statement) throws IOException {
    return post("/v1/query", Map.of("sql", statement));
  }

  /** The answer is the response's {@code data}. */
  Timed graphQl(String path, Map<String, ?> request) throws IOException {
    Timed response = post(path, request);
    if (response.answer.has("errors")) {
      throw new IOException(request + " failed: " + response.answer.get("errors"));
    }
    return new Timed(response.answer.get("data"), response.millis);
  }

  Timed post(String path, Map<String, ?> request) throws IOException {
    byte[] body = JsonMapper.shared().writeValueAsBytes(request);
    long start = System.nanoTime();
    var call = (HttpURLConnection) url.resolve(path).toURL().openConnection();
    call.setRequestProperty("Content-Type", "application/json");
    call.setRequestProperty("Accept", "application/json");
    call.setDoOutput(true);
    call.getOutputStream().write(body);
    try (InputStream in = call.getInputStream()) {
      byte[] answer = in.readAllBytes();
      double millis = (System.nanoTime() - start) / 1e6;
      return new Timed(JsonMapper.shared().readTree(answer), millis);
    }
  }
}
