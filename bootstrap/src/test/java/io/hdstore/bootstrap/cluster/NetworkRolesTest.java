package io.hdstore.bootstrap.cluster;

import static io.hdstore.contract.Events.SCHEMA;
import static io.hdstore.contract.Events.assertFails;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.adapters.proxy.Api;
import io.hdstore.adapters.proxy.Failures;
import io.hdstore.adapters.proxy.Network;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.membership.Role;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.contract.ControllerContract;
import io.hdstore.contract.Events;
import io.hdstore.contract.ProxyContract;
import io.hdstore.contract.StorageNodeContract;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.QueryLifecycle.State;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.wire.QueryEvents;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** Each role behind its network adapter: the port's contract, and what only a network can do. */
@Timeout(60)
class NetworkRolesTest {
  private static final Scan EVERYTHING =
      Scan.of(SCHEMA, Expression.TRUE, new Scan.Projection(SCHEMA.fields()));
  private static final ScanRequest SCAN = ScanRequest.of(1, EVERYTHING);
  private static final ClusterTls NOBODY = ClusterTls.trusting(Chain.AUTHORITY.certificate());

  private Chain chain;

  @BeforeEach
  void start(@TempDir Path folder) {
    chain = new Chain(folder);
  }

  @AfterEach
  void stop() throws Exception {
    chain.close();
    await().until(() -> chain.store.openSnapshots.get() == 0);
  }

  @Nested
  class OfTheNode extends StorageNodeContract {
    @Override
    protected StorageNode node() {
      return chain.node;
    }

    @Override
    protected ResultListener listener() {
      return chain.listener;
    }

    @Override
    protected int openSnapshots() {
      return chain.store.openSnapshots.get();
    }

    @Test
    void aNodeThatIsDownIsNamedAndIsUsedAtOnceWhenItIsBack() {
      write(SCHEMA, Events.rows(1, 3));
      for (int outage = 0; outage < 3; outage++) {
        assertThat(census()).isEqualTo(Map.of(1, 3));
        chain.stopNode();
        for (int attempt = 0; attempt < 3; attempt++) {
          assertThat(assertFails(ErrorCode.UPSTREAM_UNAVAILABLE, this::census))
              .hasMessageContaining("node-1");
        }
        chain.startNode(chain.network);
      }
    }

    @Test
    void keepAlivesFindANodeThatHangs() {
      chain.stopNode();
      CompletableFuture<Boolean> thaw = new CompletableFuture<>();
      try (Network nodes = new Network();
          Network impatient = new Network(Duration.ofSeconds(1))) {
        chain.startNode(nodes);
        var client = chain.client(impatient, chain.controllerTls, chain.nodeMember, Role.STORAGE);
        Dispatch query = client.dispatch(request(1), new QueryLifecycle());
        query.manifest(SCAN).join();
        nodes.loop().execute(thaw::join);
        try {
          assertThatThrownBy(query.manifest(SCAN)::join).hasMessageContainingAll("node-1", "Keep");
        } finally {
          thaw.complete(true);
        }
        chain.stopNode();
      }
    }

    @Test
    void onlyItsOwnControllerIsAnswered() {
      for (ClusterTls stranger :
          List.of(NOBODY, chain.doorTls, Chain.AUTHORITY.member("far", "far", Role.CONTROLLER))) {
        assertGetsNothing(chain.client(chain.network, stranger, chain.nodeMember, Role.STORAGE));
      }
    }
  }

  @Nested
  class OfTheController extends ControllerContract {
    @Override
    protected StorageNode node() {
      return chain.controller;
    }

    @Override
    protected ResultListener listener() {
      return chain.listener;
    }

    @Override
    protected int openSnapshots() {
      return chain.store.openSnapshots.get();
    }

    @Test
    void cancelQueryStopsTheCallersOwnQueryOnTheNode() {
      var other = Chain.AUTHORITY.member("program", "", Role.CLIENT);
      chain.controller.dispatch(request(7), new QueryLifecycle()).manifest(SCAN).join();

      assertThat(
              chain
                  .client(chain.network, other, chain.controllerMember, Role.CONTROLLER)
                  .cancelQuery(7))
          .isFalse();
      assertThat(chain.controller.cancelQuery(8)).isFalse();
      assertThat(chain.queries.getLast().state()).isEqualTo(State.RUNNING);
      assertThat(chain.controller.cancelQuery(7)).isTrue();
      awaitEnding(State.CANCELLED);
    }

    @Test
    void aRevokedCallerLosesItsQueryAndGetsNothingMore() {
      chain.controller.dispatch(request(7), new QueryLifecycle()).manifest(SCAN).join();

      chain.controllerTls.revoke(Set.of("proxy-1"));

      awaitEnding(State.CANCELLED);
      chain.queries.clear();
      assertGetsNothing(chain.controller);
    }
  }

  @Nested
  class OfTheProxy extends ProxyContract {
    @Override
    protected Proxy proxy() {
      return chain.proxy;
    }

    @Override
    protected ResultListener listener() {
      return chain.listener;
    }

    @Override
    protected int openSnapshots() {
      return chain.store.openSnapshots.get();
    }

    @Test
    void completeAndCancelReachTheNodeAsTheyAre() {
      write(SCHEMA, Events.rows(1, 3));
      census();
      awaitEnding(State.COMPLETED);

      QueryLifecycle lifecycle = new QueryLifecycle();
      begin(lifecycle).prepare(ALL);
      lifecycle.cancel();
      awaitEnding(State.CANCELLED);
    }

    @Test
    void aDroppedConnectionCancels() {
      write(SCHEMA, Events.rows(1, 3));
      try (Network dying = new Network()) {
        chain
            .client(dying, ProxyLogin.asMember(chain.doorTls))
            .dispatch(USER, request(1), new QueryLifecycle())
            .manifest(SCAN)
            .join();
        assertThat(openSnapshots()).isOne();
      }
      awaitEnding(State.CANCELLED);
    }

    @Test
    void aScanForAnotherSchemaThanTheProxysIsRefused() {
      write(SCHEMA, Events.rows(1, 3));
      Field disguised = new Field(Events.WRITE.id(), "harmless", Events.WRITE.type(), false);
      Schema forged = Schema.byTime("events", List.of(Events.TIME, disguised), Events.TIME);
      Scan scan = Scan.of(forged, Expression.TRUE, new Scan.Projection(List.of(disguised)));

      try (Query query = begin(new QueryLifecycle())) {
        assertFails(ErrorCode.INVALID_SCHEMA, () -> query.prepare(scan));
      }
    }

    @Test
    void aDeclinedScanStaysDeclined() {
      write(SCHEMA, Events.rows(1, 3));
      var overflows = new Expression.Checked(Expression.of(Events.TIME), 0, 1);
      Scan scan =
          Scan.of(SCHEMA, Expression.TRUE, new Scan.Aggregation(List.of(overflows), List.of()));

      try (Query query = begin(new QueryLifecycle())) {
        assertThatThrownBy(() -> query.prepare(scan)).isInstanceOf(ScanDeclined.class);
      }
    }

    @Test
    void aUserIsWhoTheSecretSaysAndOnlyADoorStatesAnother() throws Exception {
      chain.proxy.datasets(USER);
      assertThat(chain.callers).containsOnly(USER);

      chain.callers.clear();
      Proxy user = as(new Credentials("bo", Chain.PASSWORD));
      user.createDataset(USER, SCHEMA);
      user.beginWrite(USER, SCHEMA, null).close();
      assertThat(chain.callers).containsOnly(new Identity("bo"));

      chain.callers.clear();
      for (Proxy refused :
          List.of(
              as(new Credentials("bo", "wrong")),
              chain.client(chain.network, ProxyLogin.asMember(NOBODY)))) {
        assertFails(ErrorCode.UNAUTHENTICATED, () -> refused.datasets(USER));
        assertFails(ErrorCode.UNAUTHENTICATED, () -> refused.beginWrite(USER, SCHEMA, null));
      }
      Proxy node = chain.client(chain.network, ProxyLogin.asMember(chain.nodeTls));
      assertFails(ErrorCode.FORBIDDEN, () -> node.datasets(USER));
      Map.of(NOBODY, 401, Chain.AUTHORITY.member("program", "", Role.CLIENT), 403)
          .forEach(
              (tls, status) ->
                  assertThat(send(tls, get(Api.DATASETS).header(Api.USER, "ana")).statusCode())
                      .isEqualTo(status));
      assertThat(chain.callers).isEmpty();
    }

    @Test
    void anyHttpClientCanDispatchAndReportTheEnding() {
      write(SCHEMA, Events.rows(1, 3));
      ResultListener.Inbox inbox = chain.listener.arm(42, new QueryLifecycle());

      Iterator<String> events = dispatch(chain.listener.address());

      assertThat(List.of(events.next(), events.next(), events.next()))
          .containsExactly(
              "{\"event\":\"accepted\",\"query_id\":42}",
              "{\"event\":\"found\",\"batches\":[{\"from\":600,\"before\":660}]}",
              "{\"event\":\"missing\",\"batches\":[{\"from\":540,\"before\":600}]}");
      String result = events.next();
      assertThat(result).contains("\"would_exclude_batches\":[]", "\"bloomrf_mode\":\"off\"");
      QueryEvents.Outcome outcome = QueryEvents.readResult(SCHEMA, result);
      assertThat(outcome.manifest().foundCount()).isOne();
      try (RowStream rows = inbox.scan(HdQuery.SCAN_ID, outcome.shares().getFirst()).open()) {
        assertThat(rows.next().size()).isEqualTo(2);
      }
      assertThat(post("/42/complete", "", "eve").statusCode()).isEqualTo(404);
      assertThat(post("/42/complete", "", "bo").statusCode()).isEqualTo(204);
      assertThat(events.next()).isEqualTo("{\"event\":\"end\",\"outcome\":\"complete\"}");
      assertThat(events.hasNext()).isFalse();
      awaitEnding(State.COMPLETED);
    }

    @Test
    void aWrongReturnAddressEndsTheEventsWithItsName() throws IOException {
      write(SCHEMA, Events.rows(1, 3));
      try (var silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
        var wrong = new ReturnAddress("127.0.0.1", silent.getLocalPort(), "0".repeat(64));
        List<String> events = new ArrayList<>();
        long start = System.nanoTime();

        dispatch(wrong).forEachRemaining(events::add);

        assertThat(Duration.ofNanos(System.nanoTime() - start)).isLessThan(Duration.ofSeconds(5));
        assertThat(events.getLast()).contains("\"event\":\"error\"", wrong.toString());
      }
    }

    @Test
    void aQueryThatCannotRunGetsAStatus() {
      write(SCHEMA, Events.rows(1, 3));
      Map.of(
              "{\"query_id\": 1, \"dataset\": \"events\"}", 400,
              "{\"query_id\": 1, \"dataset\": \"other\"}", 404,
              "{", 400)
          .forEach(
              (json, status) -> assertThat(post("", json, "bo").statusCode()).isEqualTo(status));
      assertThat(post("/stop", "", "bo").statusCode()).isEqualTo(410);
    }

    private Iterator<String> dispatch(ReturnAddress address) {
      String json =
          """
          {"query_id": 42, "dataset": "events", "batch_ids": [{"start": 540, "end": 660}],
           "sub_queries": [{"filters": [{"field": "row", "op": "greater", "values": ["0"]}]}],
           "return_address": {"host": "%s", "port": %d, "fingerprint": "%s"},
           "query_qos": 9, "verify_hash": true}
          """
              .formatted(address.host(), address.port(), address.fingerprint());
      return post("", json, "bo").body().filter(line -> !line.contains("heartbeat")).iterator();
    }

    private Proxy as(Credentials credentials) {
      return chain.client(chain.network, ProxyLogin.asUser(NOBODY, credentials));
    }

    private HttpResponse<Stream<String>> post(String path, String body, String user) {
      byte[] pair = (user + ":" + Chain.PASSWORD).getBytes(UTF_8);
      return send(
          NOBODY,
          get(Api.QUERY + path)
              .header("Authorization", "Basic " + Base64.getEncoder().encodeToString(pair))
              .POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    private HttpRequest.Builder get(String path) {
      return HttpRequest.newBuilder(chain.url.resolve(path));
    }

    private static HttpResponse<Stream<String>> send(ClusterTls tls, HttpRequest.Builder request) {
      return HttpClient.newBuilder()
          .sslContext(tls.trustManager().context(tls.keyManager()))
          .build()
          .sendAsync(request.build(), HttpResponse.BodyHandlers.ofLines())
          .join();
    }
  }

  private void assertGetsNothing(StorageNode client) {
    List<Runnable> calls =
        List.of(
            () -> Failures.await(client.dispatch(request(1), new QueryLifecycle()).prepare(SCAN)),
            () -> client.change(new DatasetChange.Drop("events")),
            () -> client.beginWrite(WriteRequest.of(SCHEMA, null)));
    assertThat(calls)
        .allSatisfy(call -> assertThatThrownBy(call::run).isInstanceOf(HdException.class));
    assertThat(chain.queries).isEmpty();
  }

  private void awaitEnding(State ending) {
    await().until(() -> chain.queries.getLast().state() != State.RUNNING);
    assertThat(chain.queries.getLast().state()).isEqualTo(ending);
  }

  private QueryRequest request(long id) {
    return new QueryRequest(id, chain.listener.address(), 1, 1 << 20, true, Set.of());
  }
}
