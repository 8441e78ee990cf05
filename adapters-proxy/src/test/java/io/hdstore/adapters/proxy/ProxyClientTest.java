package io.hdstore.adapters.proxy;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.any;
import static com.github.tomakehurst.wiremock.client.WireMock.anyUrl;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.get;
import static com.github.tomakehurst.wiremock.client.WireMock.getRequestedFor;
import static com.github.tomakehurst.wiremock.client.WireMock.ok;
import static com.github.tomakehurst.wiremock.client.WireMock.status;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.http.Fault;
import io.hdstore.adapters.proxy.http.ProxyClient;
import io.hdstore.adapters.proxy.http.ProxyLogin;
import io.hdstore.adapters.proxy.v1.Call;
import io.hdstore.adapters.proxy.v1.End;
import io.hdstore.adapters.proxy.v1.Reply;
import io.hdstore.adapters.proxy.v1.Shares;
import io.hdstore.application.access.Credentials;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.membership.Role;
import io.hdstore.application.proxy.Identity;
import io.hdstore.domain.batch.FilterVerdict;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import io.hdstore.interchange.schema.SchemaJson;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import io.hdstore.interchange.tls.Credential;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The client against a proxy that fails, dawdles and breaks off. */
@Timeout(60)
@SuppressWarnings("TimeInStaticInitializer")
class ProxyClientTest {
  private static final Authority AUTHORITY = Authority.create(Instant.now());
  private static final Field TIME = new Field(0, "time", ValueType.TIMESTAMP, false);
  private static final Schema SCHEMA = Schema.byTime("events", List.of(TIME), TIME);
  private static final String LISTING = "{\"datasets\":[" + SchemaJson.toTree(SCHEMA) + "]}";
  private static final Identity ANA = new Identity("ana maría\r\n");
  private static final ScanRequest SCAN =
      ScanRequest.of(1, Scan.of(SCHEMA, Expression.TRUE, new Scan.Projection(List.of())));
  private static final byte[] ONE_SHARE =
      Reply.newBuilder()
          .setShares(
              Shares.newBuilder().addShares(Shares.Share.newBuilder().setNode("n").setRowBound(7)))
          .build()
          .toByteArray();

  private static WireMockServer proxy;

  private final Network network = new Network(Duration.ofSeconds(30));
  private final ProxyLogin door = ProxyLogin.asMember(AUTHORITY.member("door", "", Role.SQL));
  private final ProxyClient client = client(network, door);
  private final QueryLifecycle lifecycle = new QueryLifecycle();

  @BeforeAll
  static void start(@TempDir Path folder) throws Exception {
    Credential own = AUTHORITY.member("proxy", "", Role.PROXY).credential().orElseThrow();
    KeyStore store = KeyStore.getInstance("JKS");
    store.load(null, null);
    char[] password = "password".toCharArray();
    store.setKeyEntry("proxy", own.key(), password, own.chain().toArray(Certificate[]::new));
    try (OutputStream out = Files.newOutputStream(folder.resolve("keys"))) {
      store.store(out, password);
    }
    proxy =
        new WireMockServer(
            options()
                .bindAddress("127.0.0.1")
                .httpDisabled(true)
                .dynamicHttpsPort()
                .keystorePath(folder.resolve("keys").toString()));
    proxy.start();
  }

  @AfterAll
  static void stop() {
    proxy.stop();
  }

  @AfterEach
  void reset() {
    network.close();
    proxy.resetAll();
  }

  @Test
  void aListIsKeptForASecondAndThenOnlyConfirmed() {
    answer(ok(LISTING).withHeader("ETag", "\"1\""));
    proxy.stubFor(
        get(anyUrl()).withHeader("If-None-Match", equalTo("\"1\"")).willReturn(status(304)));
    client.addControlHeader("X-Tenant", "blue");

    List<Schema> first = client.datasets(ANA);
    client.refresh(ANA);

    assertThat(first).containsExactly(SCHEMA).isSameAs(client.datasets(ANA));
    proxy.verify(
        2,
        getRequestedFor(anyUrl())
            .withHeader("x-tenant", equalTo("blue"))
            .withHeader(Api.USER, equalTo("ana+mar%C3%ADa%0D%0A")));
  }

  @Test
  void aUserSendsCredentialsAndStatesNoIdentity() {
    answer(ok(LISTING));
    var login =
        ProxyLogin.asUser(
            ClusterTls.trusting(AUTHORITY.certificate()), new Credentials("bo", "pw"));

    client(network, login).datasets(ANA);

    proxy.verify(
        getRequestedFor(anyUrl())
            .withHeader("Authorization", equalTo("Basic Ym86cHc="))
            .withoutHeader(Api.USER));
  }

  @Test
  void aProxyOfAnotherAuthorityIsToldNothing() {
    var other = ClusterTls.trusting(Authority.create(Instant.now()).certificate());
    ProxyClient stranger = client(network, ProxyLogin.asUser(other, new Credentials("bo", "pw")));

    assertUnavailable(() -> stranger.datasets(ANA), "not from this deployment");
    assertThat(proxy.getAllServeEvents()).isEmpty();
  }

  @Test
  void aControlHeaderCannotReplaceOursOrStartAnother() {
    Map.of("HD-User", "root", "Host", "x", "X-A", "1\r\nX-B: 2", "X A", "1")
        .forEach(
            (name, value) ->
                assertThatThrownBy(() -> client.addControlHeader(name, value))
                    .hasMessageContaining("control header"));
  }

  @Test
  void anErrorKeepsItsCodeAndItsWords() {
    answer(status(403).withBody("{\"error\":{\"code\":\"forbidden\",\"message\":\"Not yours\"}}"));

    assertThat(calls())
        .allSatisfy(
            call ->
                assertThatThrownBy(call::run)
                    .hasMessage("Not yours")
                    .extracting(failure -> ((HdException) failure).code())
                    .isEqualTo(ErrorCode.FORBIDDEN));
  }

  @Test
  void aGatewaysPageOrRedirectIsNoAnswer() {
    for (int code : List.of(302, 503)) {
      answer(status(code).withHeader("Location", "/elsewhere").withBody("<html>"));
      calls().forEach(call -> assertUnavailable(call, "status " + code));
    }
  }

  @Test
  void aBodyThatIsCutOffOrEmptyIsNoAnswer() {
    for (String body : List.of(LISTING.substring(0, 40), "")) {
      answer(ok(body));
      calls().forEach(call -> assertUnavailable(call, ""));
    }
    answer(ok().withBody(Arrays.copyOf(ONE_SHARE, ONE_SHARE.length - 1)));
    assertUnavailable(this::prepare, "cannot be read");
  }

  @ParameterizedTest
  @EnumSource
  void aBrokenConnectionNamesTheProxyAndTheNextCallWorks(Fault fault) {
    answer(aResponse().withFault(fault));
    calls().forEach(call -> assertUnavailable(call, "127.0.0.1:" + proxy.httpsPort()));

    answer(ok(LISTING));
    assertThat(client.datasets(ANA)).containsExactly(SCHEMA);
  }

  @Test
  void aSlowReplyIsAwaitedAndASilentProxyIsNot() {
    answer(ok().withBody(ONE_SHARE).withChunkedDribbleDelay(4, 200));
    assertThat(prepare()).containsExactly(new Share("n", 7, FilterVerdict.NONE));

    answer(ok(LISTING).withFixedDelay(3000));
    try (Network impatient = new Network(Duration.ofMillis(200))) {
      assertUnavailable(() -> client(impatient, door).datasets(ANA), "silent for 200 ms");
    }
  }

  @Test
  void aQueryStartsWithItsFirstScanAndReportsHowItEnded() throws IOException {
    answer(ok().withBody(ONE_SHARE));
    for (End.Outcome outcome : List.of(End.Outcome.OUTCOME_COMPLETE, End.Outcome.OUTCOME_CANCEL)) {
      proxy.resetRequests();
      QueryLifecycle query = new QueryLifecycle();
      dispatch(query).prepare(SCAN).join();
      if (outcome == End.Outcome.OUTCOME_COMPLETE) {
        query.complete();
      }
      query.cancel();

      await().until(() -> proxy.getAllServeEvents().size() == 2);
      Call first = Call.parseFrom(proxy.getAllServeEvents().getLast().getRequest().getBody());
      Call last = Call.parseFrom(proxy.getAllServeEvents().getFirst().getRequest().getBody());
      assertThat(List.of(first.hasStart(), first.hasPrepare(), last.hasEnd())).containsOnly(true);
      assertThat(last.getEnd().getOutcome()).isEqualTo(outcome);
    }
  }

  private List<Runnable> calls() {
    return List.of(
        () -> client.datasets(ANA),
        () -> client.createDataset(ANA, SCHEMA),
        () -> client.change(ANA, new DatasetChange.Drop("events")),
        () -> client.discover(ANA),
        this::prepare);
  }

  private List<Share> prepare() {
    return Failures.await(dispatch(lifecycle).prepare(SCAN));
  }

  private Dispatch dispatch(QueryLifecycle query) {
    return client.dispatch(
        ANA, new QueryRequest(5, ReturnAddress.THIS_PROCESS, 1, 1 << 20, true, Set.of()), query);
  }

  private static void answer(ResponseDefinitionBuilder response) {
    proxy.stubFor(any(anyUrl()).willReturn(response));
  }

  private static void assertUnavailable(Runnable call, String words) {
    assertThatThrownBy(call::run)
        .hasMessageContaining(words)
        .isInstanceOfSatisfying(
            HdException.class,
            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.UPSTREAM_UNAVAILABLE));
  }

  private static ProxyClient client(Network network, ProxyLogin login) {
    return new ProxyClient(
        network,
        URI.create("https://127.0.0.1:" + proxy.httpsPort()),
        login,
        (_, _, _) -> {
          throw new AssertionError("Nothing is written");
        });
  }
}
