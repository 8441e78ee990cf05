package io.hdstore.adapters.proxy.api;

import com.google.protobuf.InvalidProtocolBufferException;
import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.query.Answerer;
import io.hdstore.adapters.proxy.query.Dispatcher;
import io.hdstore.adapters.proxy.query.ServedQuery;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.query.QueryJson;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;

/** The queries that run through the API. Each belongs to one identity and one connection. */
final class Queries {
  private final Proxy proxy;
  private final Answerer answerer;
  private final Duration heartbeat;
  private final Map<Key, QueryLifecycle> running = new ConcurrentHashMap<>();
  private final Map<Key, ServedQuery> served = new ConcurrentHashMap<>();

  private record Key(Identity identity, long id) {}

  Queries(Proxy proxy, Answerer answerer, Duration heartbeat) {
    this.proxy = proxy;
    this.answerer = answerer;
    this.heartbeat = heartbeat;
  }

  /** One call of our own client, on the event loop. */
  CompletableFuture<FullHttpResponse> call(Request request, long id) {
    Call call;
    try {
      call = Call.parseFrom(request.body());
    } catch (InvalidProtocolBufferException malformed) {
      throw HdException.invalid("The body must be a Call message");
    }
    Key key = new Key(request.identity(), id);
    ServedQuery query = call.hasStart() ? start(request, key, call) : served.get(key);
    if (call.hasEnd()) {
      if (query != null) {
        query.end(call.getEnd());
      }
      return CompletableFuture.completedFuture(Responses.empty(HttpResponseStatus.NO_CONTENT));
    }
    if (query == null) {
      throw new HdException(ErrorCode.QUERY_CANCELLED, "Query " + id + " has ended");
    }
    return query
        .answer(call)
        .thenApply(reply -> Responses.of(200, Api.PROTOBUF, reply.toByteArray()));
  }

  private ServedQuery start(Request request, Key key, Call call) {
    QueryLifecycle lifecycle = begin(request, key);
    ServedQuery query =
        answerer.serve(
            dispatch(key, Dispatcher.requestOf(call.getStart()), lifecycle),
            lifecycle,
            new OwnDatasets(proxy, key.identity()));
    served.put(key, query);
    lifecycle.onEnd(() -> served.remove(key, query));
    return query;
  }

  /** A query in JSON. Its events take the connection over, so the future never completes. */
  CompletableFuture<FullHttpResponse> stream(Request request) {
    HdQuery query = QueryJson.read(request.text());
    Scan scan = query.toScan(new OwnDatasets(proxy, request.identity()).named(query.dataset()));
    // Each node holds a query to its own memory limit.
    QueryRequest details = query.toRequest(Long.MAX_VALUE);
    Key key = new Key(request.identity(), query.id());
    QueryLifecycle lifecycle = begin(request, key);
    Dispatch dispatch = dispatch(key, details, lifecycle);
    ScanRequest only = ScanRequest.of(HdQuery.SCAN_ID, scan);
    CompletableFuture<Manifest> manifest = dispatch.manifest(only);
    if (manifest.isCompletedExceptionally()) {
      lifecycle.cancel();
      return CompletableFuture.failedFuture(manifest.exceptionNow());
    }
    new EventStream(request.connection().channel(), lifecycle)
        .send(query.id(), manifest, dispatch.prepare(only), heartbeat);
    return new CompletableFuture<>();
  }

  FullHttpResponse end(Identity identity, long id, boolean complete) {
    QueryLifecycle query = running.get(new Key(identity, id));
    if (query == null) {
      return Responses.error(HdException.invalid("You have no running query with the ID " + id))
          .setStatus(HttpResponseStatus.NOT_FOUND);
    }
    if (complete) {
      query.complete();
    } else {
      query.cancel();
    }
    return Responses.empty(HttpResponseStatus.NO_CONTENT);
  }

  private QueryLifecycle begin(Request request, Key key) {
    QueryLifecycle lifecycle = new QueryLifecycle();
    if (running.putIfAbsent(key, lifecycle) != null) {
      throw HdException.invalid("A query with the ID " + key.id() + " is already running");
    }
    lifecycle.onEnd(() -> running.remove(key));
    request.connection().hold(lifecycle);
    return lifecycle;
  }

  private Dispatch dispatch(Key key, QueryRequest request, QueryLifecycle lifecycle) {
    try {
      return proxy.dispatch(key.identity(), request, lifecycle);
    } catch (RuntimeException failure) {
      lifecycle.cancel();
      throw failure;
    }
  }
}
