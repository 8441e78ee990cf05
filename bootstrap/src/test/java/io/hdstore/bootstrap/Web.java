package io.hdstore.bootstrap;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.Socket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A real HTTP client for one listener. */
record Web(URI url) {
  private static final HttpClient CLIENT =
      HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

  HttpResponse<String> get(String path, String... headers) throws Exception {
    return send(request(path, headers));
  }

  HttpResponse<String> post(String path, String body, String... headers) throws Exception {
    return post(path, body.getBytes(UTF_8), headers);
  }

  HttpResponse<String> post(String path, byte[] body, String... headers) throws Exception {
    return send(request(path, headers).POST(HttpRequest.BodyPublishers.ofByteArray(body)));
  }

  HttpResponse<String> query(String sql, String... headers) throws Exception {
    return post("/v1/query", queryBody(sql), headers);
  }

  HttpResponse<InputStream> open(String sql, String accept) throws Exception {
    var body = HttpRequest.BodyPublishers.ofString(queryBody(sql));
    return CLIENT.send(
        request("/v1/query", "Accept", accept).POST(body).build(),
        HttpResponse.BodyHandlers.ofInputStream());
  }

  /** The rows of an answer, as lines of CSV. */
  List<String> lines(String sql, String... headers) throws Exception {
    HttpResponse<String> response =
        query(
            sql,
            Stream.concat(Stream.of("Accept", "text/csv"), Stream.of(headers))
                .toArray(String[]::new));
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return response.body().lines().skip(1).toList();
  }

  long count(String dataset) throws Exception {
    return json(query("SELECT count(*) FROM " + dataset)).at("/rows/0/0").asLong();
  }

  /** Sends text that a client library would not, and leaves the connection open. */
  Socket sendRaw(String request) throws IOException {
    Socket socket = new Socket(url.getHost(), url.getPort());
    socket.getOutputStream().write(request.getBytes(UTF_8));
    return socket;
  }

  Socket sendRawQuery(String sql) throws IOException {
    String body = queryBody(sql);
    return sendRaw(
        "POST /v1/query HTTP/1.1\r\nHost: localhost\r\nContent-Length: %s\r\n\r\n%s"
            .formatted(body.length(), body));
  }

  /** The whole reply to a request that has no body. */
  String exchangeRaw(String head) throws IOException {
    try (Socket socket = sendRaw(head + "\r\nConnection: close\r\n\r\n")) {
      return new String(socket.getInputStream().readAllBytes(), UTF_8);
    }
  }

  double metric(String name) throws Exception {
    return get("/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith(name + " "))
        .mapToDouble(line -> Double.parseDouble(line.substring(name.length() + 1)))
        .findFirst()
        .orElseThrow();
  }

  HttpRequest.Builder request(String path, String... headers) {
    HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path));
    return headers.length == 0 ? request : request.headers(headers);
  }

  static HttpResponse<String> send(HttpRequest.Builder request) throws Exception {
    return CLIENT.send(request.build(), HttpResponse.BodyHandlers.ofString());
  }

  static JsonNode json(HttpResponse<String> response) {
    return JsonMapper.shared().readTree(response.body());
  }

  /** Checks a failure's status and body, and returns its message. */
  static String assertError(HttpResponse<String> response, int status, String code) {
    assertThat(response.statusCode()).as(response.body()).isEqualTo(status);
    assertThat(response.headers().firstValue("Content-Type")).contains("application/json");
    assertThat(json(response).at("/error/code").asString()).isEqualTo(code);
    return json(response).at("/error/message").asString();
  }

  private static String queryBody(String sql) {
    return JsonMapper.shared().writeValueAsString(Map.of("sql", sql));
  }
}
