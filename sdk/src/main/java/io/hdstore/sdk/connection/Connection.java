package io.hdstore.sdk.connection;

import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.SchemaJson;
import java.time.Instant;
import java.util.List;
import tools.jackson.databind.node.JsonNodeFactory;
import tools.jackson.databind.node.ObjectNode;

/**
 * A program's link to a service, which any number of clients and threads may share. Failures are
 * {@link HdException}s.
 */
public final class Connection implements AutoCloseable {
  private final Link link;

  public Connection(Link link) {
    this.link = link;
  }

  /** Proxy mode, in which the program is a user. The URL is as {@code https://HOST:6986}. */
  public static ProxyConnector toProxy(String url) {
    return new ProxyConnector(url);
  }

  /** Direct mode, in which the program is a member. The URL is as {@code https://HOST:6985}. */
  public static DirectConnector direct(String dmsUrl) {
    return new DirectConnector(dmsUrl);
  }

  /** The clusters, with their controllers and storage nodes. */
  public Topology topology() {
    return link.topology();
  }

  /** The datasets that this connection may use, as they are now. */
  public List<Schema> datasets() {
    refresh();
    return proxy().datasets(identity());
  }

  /** The dataset with this ID, in any letter case. */
  public Schema dataset(String id) {
    return proxy()
        .dataset(identity(), id)
        .orElseThrow(
            () ->
                new HdException(
                    ErrorCode.UNKNOWN_DATASET,
                    "There is no dataset %s. The datasets are %s"
                        .formatted(id, datasets().stream().map(Schema::id).toList())));
  }

  /** Creates the dataset of a schema file's text, unless it exists with that schema. */
  public Schema createDataset(String schemaJson) {
    Schema schema = SchemaJson.read(schemaJson);
    proxy().createDataset(identity(), schema);
    return schema;
  }

  /** Asks the service, and answers {@code {"status": "ok", "timestamp": …}} or why it is not. */
  public String health() {
    ObjectNode health = JsonNodeFactory.instance.objectNode();
    try {
      refresh();
      if (link.isCurrent()) {
        health.put("status", "ok");
      } else {
        health.put("status", "degraded").put("error", "The DMS does not answer");
      }
    } catch (HdException failure) {
      health.put("status", "unavailable").put("error", failure.getMessage());
    }
    return health.put("timestamp", Instant.now().getEpochSecond()).toString();
  }

  /** Begins a write on the data plane. */
  public Write beginWrite(WriteRequest request) {
    return proxy().beginWrite(identity(), request);
  }

  /** Catches up with the service's datasets and clusters. */
  public void refresh() {
    proxy().refresh(identity());
  }

  public Proxy proxy() {
    return link.proxy();
  }

  public Identity identity() {
    return link.identity();
  }

  /** The listener for results, which is opened by the first call. */
  public ResultListener results(boolean verifyHash) {
    return link.results(verifyHash);
  }

  @Override
  public void close() {
    link.close();
  }
}
