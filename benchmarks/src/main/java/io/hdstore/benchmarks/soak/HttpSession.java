package io.hdstore.benchmarks.soak;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.HttpURLConnection;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The HTTP API, with short answers as JSON and long ones as CSV. */
final class HttpSession implements Session {
  private final String address;
  private final List<HttpURLConnection> calls = new ArrayList<>();

  HttpSession(String address) {
    this.address = address;
  }

  @Override
  public long ask(String sql) throws IOException {
    return Api.json(query(sql, "application/json"))
        .required("rows")
        .required(0)
        .required(0)
        .asLong();
  }

  @Override
  public Result begin(String sql) throws IOException {
    HttpURLConnection call = query(sql, "text/csv");
    calls.add(call);
    var lines =
        new BufferedReader(new InputStreamReader(call.getInputStream(), StandardCharsets.UTF_8));
    lines.readLine();
    return new Result() {
      @Override
      public int read() throws IOException {
        return lines.readLine() == null ? -1 : 1;
      }

      @Override
      public void cancel() throws IOException {
        for (JsonNode query : Api.running(address)) {
          if (query.path("statement").asString().equals(sql)) {
            Api.open(address, "DELETE", "/v1/queries/" + query.path("id").asLong(), "", Map.of())
                .getInputStream()
                .close();
          }
        }
      }
    };
  }

  @Override
  public void close() {
    calls.forEach(HttpURLConnection::disconnect);
  }

  private HttpURLConnection query(String sql, String format) throws IOException {
    return Api.open(
        address,
        "POST",
        "/v1/query",
        JsonMapper.shared().writeValueAsString(Map.of("sql", sql)),
        Map.of("Accept", format));
  }
}
