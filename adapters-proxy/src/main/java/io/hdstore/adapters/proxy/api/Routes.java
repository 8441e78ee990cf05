package io.hdstore.adapters.proxy.api;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.Discovery;
import io.hdstore.adapters.proxy.Json;
import io.hdstore.adapters.proxy.query.SchemaDigests;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.schema.ChangeJson;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.wire.PositionsJson;
import io.netty.handler.codec.http.FullHttpResponse;
import io.netty.handler.codec.http.HttpHeaderNames;
import io.netty.handler.codec.http.HttpResponseStatus;
import java.util.HexFormat;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What each method and path of the API does. */
final class Routes {
  private static final Pattern ENDING =
      Pattern.compile("POST " + Api.QUERY + "/(\\d{1,19})/(complete|cancel)");
  private static final String DISPATCH = "POST " + Api.DISPATCH;
  private static final String DATASET = "GET " + Api.DATASETS + "/";

  private final Proxy proxy;
  private final Function<Identity, Discovery> discovery;
  private final Queries queries;
  private final Executor workers;

  Routes(Proxy proxy, Function<Identity, Discovery> discovery, Queries queries, Executor workers) {
    this.proxy = proxy;
    this.discovery = discovery;
    this.queries = queries;
    this.workers = workers;
  }

  /**
   * @param admitted throws unless the caller was let in
   */
  @SuppressWarnings("FutureReturnValueIgnored") // The inner future is the one that is returned.
  CompletableFuture<FullHttpResponse> answer(String route, Supplier<Request> admitted) {
    if (route.equals("GET " + Api.HEALTH)) {
      return CompletableFuture.completedFuture(Responses.json(Json.object().put("status", "ok")));
    }
    Request request = admitted.get();
    if (route.startsWith(DISPATCH)) {
      return queries.call(request, queryId(route.substring(DISPATCH.length())));
    }
    return CompletableFuture.supplyAsync(
            () ->
                route.equals("POST " + Api.QUERY)
                    ? queries.stream(request)
                    : CompletableFuture.completedFuture(atLeisure(route, request)),
            workers)
        .thenCompose(response -> response);
  }

  private FullHttpResponse atLeisure(String route, Request request) {
    Identity identity = request.identity();
    Matcher ending = ENDING.matcher(route);
    if (ending.matches()) {
      return queries.end(identity, queryId(ending.group(1)), ending.group(2).equals("complete"));
    }
    if (route.startsWith(DATASET)) {
      return Responses.json(
          SchemaJson.toTree(
              new OwnDatasets(proxy, identity).named(route.substring(DATASET.length()))));
    }
    return switch (route) {
      case "GET " + Api.DATASETS -> datasets(request);
      case "GET " + Api.DATASETS + "?refresh=true" -> {
        proxy.refresh(identity);
        yield datasets(request);
      }
      case "POST " + Api.DATASETS -> {
        Schema schema = SchemaJson.read(request.text());
        proxy.createDataset(identity, schema);
        yield Responses.json(SchemaJson.toTree(schema));
      }
      case "POST " + Api.CHANGES ->
          Responses.json(
              ChangeJson.toTree(
                  proxy.change(identity, ChangeJson.readChange(Json.parse(request.body())))));
      case "POST " + Api.POSITIONS ->
          Responses.json(
              PositionsJson.read(Json.parse(request.body()))
                  .answer((id, prefix) -> proxy.positions(identity, id, prefix)));
      case "GET " + Api.TOPOLOGY -> Responses.json(discovery.apply(identity).toTree());
      case "POST " + Api.QUERY + "/stop" ->
          Responses.of(410, Api.JSON, Api.STOP_IS_GONE.getBytes(UTF_8));
      default ->
          Responses.error(HdException.invalid("The proxy does not answer " + route))
              .setStatus(HttpResponseStatus.NOT_FOUND);
    };
  }

  private FullHttpResponse datasets(Request request) {
    ObjectNode document = Json.object();
    ArrayNode list = document.putArray("datasets");
    proxy.datasets(request.identity()).forEach(schema -> list.add(SchemaJson.toTree(schema)));
    byte[] body = Json.toLine(document);
    String tag = "\"" + HexFormat.of().formatHex(SchemaDigests.digest(body).toByteArray()) + "\"";
    FullHttpResponse response =
        tag.equals(request.headers().get(HttpHeaderNames.IF_NONE_MATCH))
            ? Responses.empty(HttpResponseStatus.NOT_MODIFIED)
            : Responses.of(200, Api.JSON, body);
    response.headers().set(HttpHeaderNames.ETAG, tag);
    return response;
  }

  private static long queryId(String text) {
    try {
      return Long.parseLong(text);
    } catch (NumberFormatException malformed) {
      throw HdException.invalid("A query's ID must be a whole number of 64 bits");
    }
  }
}
