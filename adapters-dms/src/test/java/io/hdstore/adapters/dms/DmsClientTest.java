package io.hdstore.adapters.dms;

import static com.github.tomakehurst.wiremock.client.WireMock.aResponse;
import static com.github.tomakehurst.wiremock.client.WireMock.equalTo;
import static com.github.tomakehurst.wiremock.client.WireMock.okJson;
import static com.github.tomakehurst.wiremock.client.WireMock.post;
import static com.github.tomakehurst.wiremock.core.WireMockConfiguration.options;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.github.tomakehurst.wiremock.WireMockServer;
import com.github.tomakehurst.wiremock.client.ResponseDefinitionBuilder;
import com.github.tomakehurst.wiremock.http.Fault;
import io.hdstore.application.dispatch.Replies;
import io.hdstore.application.membership.Deployment;
import io.hdstore.application.membership.Role;
import io.hdstore.application.membership.Topology;
import io.hdstore.application.registry.Registry;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.ClusterTls;
import java.net.URI;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class DmsClientTest {
  private static final WireMockServer DMS =
      new WireMockServer(options().bindAddress("127.0.0.1").dynamicPort());
  private final ClusterTls tls = Authority.create(Instant.now()).member("a", "", Role.PROXY);
  private static final Deployment STATE = state(7, "east");

  private DmsClient client;
  private Follower follower;

  @BeforeAll
  static void start() {
    DMS.start();
  }

  @AfterAll
  static void stop() {
    DMS.stop();
  }

  @BeforeEach
  void hearAState() {
    URI endpoint = URI.create("http://127.0.0.1:" + DMS.port());
    client =
        new DmsClient(
            endpoint,
            tls.trustManager().context(),
            Map.of("X-Site", "lab"),
            null,
            Duration.ofSeconds(6));
    follower = new Follower(client, tls, null);
    answer(okJson(Json.write(new Call.News(STATE))));
    assertThat(follower.catchUp()).isEqualTo(STATE);
  }

  @AfterEach
  void close() {
    client.close();
  }

  static Stream<ResponseDefinitionBuilder> failures() {
    String whole = Json.write(new Call.News(state(8, "west")));
    return Stream.of(
        aResponse().withStatus(503).withBody("<html>Down</html>"),
        aResponse().withStatus(500).withBody("{\"error\": null}"),
        okJson("{}"),
        okJson(whole.substring(0, whole.length() / 2)),
        okJson(whole).withChunkedDribbleDelay(5, 4000),
        aResponse().withFault(Fault.MALFORMED_RESPONSE_CHUNK),
        aResponse().withFault(Fault.CONNECTION_RESET_BY_PEER));
  }

  @ParameterizedTest(name = "{index}")
  @MethodSource("failures")
  void aBadReplyLeavesTheLastState(ResponseDefinitionBuilder reply) {
    answer(reply);
    Registry registry = new DmsRegistry(client, follower);

    assertThatThrownBy(
            () -> Replies.await(registry.holdings(Deployed.dataset("flows")), new QueryLifecycle()))
        .isInstanceOfSatisfying(
            HdException.class,
            failure -> assertThat(failure.code()).isEqualTo(ErrorCode.UPSTREAM_UNAVAILABLE))
        .hasMessageContaining("127.0.0.1");
    registry.refresh();
    assertThat(registry.clusters()).containsExactly("east");
    assertThat(follower.isConnected()).isFalse();
  }

  @Test
  void aRefusalKeepsItsCodeAndAnOlderStateIsIgnored() {
    answer(okJson(Json.write(new Call.News(state(6, "west")))));
    assertThat(follower.catchUp()).isEqualTo(STATE);

    answer(
        aResponse()
            .withStatus(403)
            .withBody("{\"error\": {\"code\": \"forbidden\", \"message\": \"No\"}}"));
    assertThatThrownBy(follower::catchUp)
        .isInstanceOfSatisfying(
            HdException.class, failure -> assertThat(failure.code()).isEqualTo(ErrorCode.FORBIDDEN))
        .hasMessage("No");
  }

  private static Deployment state(long version, String cluster) {
    return new Deployment(
        version,
        new Topology(List.of(), List.of(cluster)),
        Set.of(),
        Set.of(),
        List.of(),
        Map.of(),
        Map.of());
  }

  private static void answer(ResponseDefinitionBuilder reply) {
    DMS.stubFor(post("/v1/watch").withHeader("X-Site", equalTo("lab")).willReturn(reply));
  }
}
