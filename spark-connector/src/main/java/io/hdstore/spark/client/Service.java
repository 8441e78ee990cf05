package io.hdstore.spark.client;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.FileNotFoundException;
import java.io.Serializable;
import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.Path;
import java.time.Duration;

/**
 * One user's way to a service. Failures are {@link HdstoreException}s.
 *
 * @param url ends with a slash
 * @param authorization the header's value, or empty
 * @param authorities the certificates to trust as PEM, or empty for the JDK's
 */
public record Service(URI url, String authorization, String authorities) implements Serializable {
  private static final String ARROW = "application/vnd.apache.arrow.stream";
  private static final Duration SHORT_CALL = Duration.ofSeconds(30);

  public JsonNode schema(String dataset) {
    return document(request("v1/datasets/" + dataset).timeout(SHORT_CALL));
  }

  public ArrowAnswer query(String sql, String snapshot) {
    ObjectNode body = object().put("sql", sql).put("snapshot", snapshot);
    return new ArrowAnswer(send(post("v1/query", body).header("Accept", ARROW)));
  }

  public String takeSnapshot(Duration expiry) {
    ObjectNode body = object().put("expiry_seconds", expiry.toSeconds());
    return document(post("v1/snapshots", body).timeout(SHORT_CALL)).required("snapshot").asText();
  }

  public void renewSnapshot(String id) {
    document(post("v1/snapshots/" + id + "/renew", object()).timeout(SHORT_CALL));
  }

  public void releaseSnapshot(String id) {
    document(request("v1/snapshots/" + id).DELETE().timeout(SHORT_CALL));
  }

  /** Adds an Arrow stream's records, unless a write with this key has added its own. */
  public void addRecords(String dataset, String key, Path file) throws FileNotFoundException {
    document(
            request("v1/datasets/" + dataset + "/records")
                .header("Content-Type", ARROW)
                .header("Idempotency-Key", key)
                .POST(BodyPublishers.ofFile(file)))
        .required("records");
  }

  @Override
  public String toString() {
    return url.toString();
  }

  private HttpRequest.Builder post(String path, ObjectNode body) {
    return request(path)
        .header("Content-Type", "application/json")
        .POST(BodyPublishers.ofString(body.toString()));
  }

  private HttpRequest.Builder request(String path) {
    HttpRequest.Builder request = HttpRequest.newBuilder(url.resolve(path));
    return authorization.isEmpty() ? request : request.header("Authorization", authorization);
  }

  private JsonNode document(HttpRequest.Builder request) {
    try (Exchange exchange = send(request)) {
      return exchange.document();
    }
  }

  private Exchange send(HttpRequest.Builder request) {
    return Exchange.begin(Clients.trusting(authorities), request.build());
  }

  private static ObjectNode object() {
    return JsonNodeFactory.instance.objectNode();
  }
}
