package io.hdstore.adapters.proxy.http;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.Discovery;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.query.Dispatcher;
import io.hdstore.adapters.proxy.v1.Target;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.write.ForwardingWrite;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.ChangeJson;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.wire.PositionsJson;
import io.netty.handler.codec.http.FullHttpRequest;
import io.netty.handler.codec.http.HttpHeaderNames;
import java.net.InetSocketAddress;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A proxy in another process. It connects when it is first used. */
public final class ProxyClient implements Proxy, AutoCloseable {
  /** How long a list of datasets is used before the proxy is asked whether it still holds. */
  private static final Duration LIST_LIFE = Duration.ofSeconds(1);

  private static final int MAX_LISTS = 1000;

  private final String host;
  private final Connections connections;
  private final Requests requests;
  private final Writes writes;
  private final Dispatcher dispatcher = new Dispatcher(Target.TARGET_CONTROLLER);
  private final Map<Identity, Listing> lists = new ConcurrentHashMap<>();
  private volatile long changedAt = System.nanoTime();
  private volatile int writePort;

  /** The data plane, which another adapter has. */
  public interface Writes {
    /**
     * @param headers the login and the control headers
     */
    Write begin(InetSocketAddress proxy, Map<String, String> headers, WriteRequest request);
  }

  private record Listing(List<Schema> datasets, @Nullable String tag, long askedAt) {}

  public ProxyClient(Network network, URI url, ProxyLogin login, Writes writes) {
    if (!"https".equals(url.getScheme()) || url.getHost() == null || url.getUserInfo() != null) {
      throw HdException.invalid("The proxy's address must be as https://HOST:" + Api.PORT);
    }
    this.host = url.getHost();
    this.connections = new Connections(network, login.tls(), url);
    this.requests = new Requests(url, login);
    this.writes = writes;
  }

  /** Sends the header with every later request and write, for a gateway that routes by it. */
  public void addControlHeader(String name, String value) {
    requests.addControlHeader(name, value);
  }

  /** Asks where writes go, and which clusters there are. */
  public Discovery discover(Identity identity) {
    Discovery found =
        send(requests.get(identity, Api.TOPOLOGY)).read(body -> Discovery.read(Json.parse(body)));
    writePort = found.writePort();
    return found;
  }

  @Override
  public List<Schema> datasets(Identity identity) {
    Listing known = lists.get(identity);
    return known != null
            && known.askedAt() - changedAt > 0
            && System.nanoTime() - known.askedAt() < LIST_LIFE.toNanos()
        ? known.datasets()
        : list(identity, Api.DATASETS);
  }

  @Override
  public void refresh(Identity identity) {
    list(identity, Api.DATASETS + "?refresh=true");
  }

  @Override
  public void createDataset(Identity identity, Schema schema) {
    change(identity, Api.DATASETS, SchemaJson.toTree(schema), created -> created.required("id"));
  }

  @Override
  public List<Position> positions(Identity identity, String datasetId, String prefix) {
    byte[] question = Json.toLine(new PositionsJson(datasetId, prefix).toTree());
    return send(requests.post(identity, Api.POSITIONS, Api.JSON, question))
        .read(reply -> PositionsJson.readAnswer(Json.parse(reply)));
  }

  @Override
  public ChangeReport change(Identity identity, DatasetChange change) {
    return change(identity, Api.CHANGES, ChangeJson.toTree(change), ChangeJson::readReport);
  }

  @Override
  public Write beginWrite(Identity identity, WriteRequest request) {
    Write write = openWrite(identity, request);
    Listing known = lists.get(identity);
    if (known == null || known.datasets().contains(request.dataset())) {
      return write;
    }
    return new ForwardingWrite(write) {
      @Override
      public Receipt commit() {
        Receipt receipt = super.commit();
        changedAt = System.nanoTime();
        return receipt;
      }
    };
  }

  @Override
  public Dispatch dispatch(Identity identity, QueryRequest request, QueryLifecycle lifecycle) {
    String path = Api.DISPATCH + request.id();
    return dispatcher.dispatch(
        request,
        lifecycle,
        () ->
            new ConnectionLine(
                connections, call -> requests.post(identity, path, Api.PROTOBUF, call)));
  }

  /** Lets running queries finish. */
  @Override
  public void close() {
    connections.close();
  }

  /** A proxy that has been restarted may take writes on another port. */
  private Write openWrite(Identity identity, WriteRequest request) {
    IntFunction<Write> at =
        port ->
            writes.begin(new InetSocketAddress(host, port), requests.headers(identity), request);
    int known = writePort;
    if (known == 0) {
      return at.apply(discover(identity).writePort());
    }
    try {
      return at.apply(known);
    } catch (HdException failure) {
      if (failure.code() != ErrorCode.UPSTREAM_UNAVAILABLE
          || discover(identity).writePort() == known) {
        throw failure;
      }
      return at.apply(writePort);
    }
  }

  private List<Schema> list(Identity identity, String path) {
    long askedAt = System.nanoTime();
    Listing known = lists.get(identity);
    FullHttpRequest request = requests.get(identity, path);
    if (known != null && known.tag() != null) {
      request.headers().set(HttpHeaderNames.IF_NONE_MATCH, known.tag());
    }
    Response response = send(request);
    List<Schema> datasets =
        known != null && response.status() == 304
            ? known.datasets()
            : response.read(ProxyClient::readDatasets);
    if (lists.size() >= MAX_LISTS) {
      lists.clear();
    }
    lists.merge(
        identity,
        new Listing(datasets, response.tag(), askedAt),
        (old, own) -> old.askedAt() - own.askedAt() > 0 ? old : own);
    return datasets;
  }

  private static List<Schema> readDatasets(byte[] body) {
    return Json.parse(body)
        .required("datasets")
        .valueStream()
        .map(schema -> SchemaJson.read(schema.toString()))
        .toList();
  }

  private <T> T change(
      Identity identity, String path, JsonNode body, Function<JsonNode, T> reader) {
    try {
      return send(requests.post(identity, path, Api.JSON, Json.toLine(body)))
          .read(reply -> reader.apply(Json.parse(reply)));
    } finally {
      changedAt = System.nanoTime();
    }
  }

  private Response send(FullHttpRequest request) {
    Connection connection = connections.take();
    try {
      return Failures.await(connection.send(request));
    } finally {
      connections.giveBack(connection);
    }
  }
}
