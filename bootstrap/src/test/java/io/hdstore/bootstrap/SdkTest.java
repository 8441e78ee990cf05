package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.membership.Listener;
import io.hdstore.application.membership.Member;
import io.hdstore.application.membership.Role;
import io.hdstore.bootstrap.cluster.Ports;
import io.hdstore.domain.error.HdException;
import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.interchange.tls.Authority;
import io.hdstore.interchange.tls.Pem;
import io.hdstore.sdk.connection.Connection;
import io.hdstore.sdk.connection.DirectConnector;
import io.hdstore.sdk.connection.ProxyConnector;
import io.hdstore.sdk.query.NodeError;
import io.hdstore.sdk.query.QueryClient;
import io.hdstore.sdk.query.QueryHandle;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.arrow.vector.BigIntVector;
import org.apache.arrow.vector.VectorSchemaRoot;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The SDK over the network, in both modes, against a cluster of processes. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class SdkTest {
  private static final HdQuery ALL = HdQuery.of("ipflow").acknowledgeFullScan();

  private SharedCluster cluster;

  @BeforeAll
  void fill() throws Exception {
    cluster = SharedCluster.empty();
    try (Connection connection = direct().connect()) {
      SdkFlows.write(connection);
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void recordsAndSqlComeFromEveryNode(boolean direct) throws Exception {
    try (Connection connection =
            (direct ? direct() : proxy())
                .controlHeader("X-Tenant", "lab")
                .controlPlaneInterface("127.0.0.1")
                .dataPlaneInterface(
                    NetworkInterface.getByInetAddress(InetAddress.getLoopbackAddress()).getName())
                .connect();
        var client = new QueryClient(connection)) {
      assertThat(connection.topology().clusters()).containsExactlyInAnyOrder("east", "west");
      assertThat(client.health()).contains("\"status\":\"ok\"");

      BitSet seen = new BitSet();
      try (QueryHandle handle =
          client.query(ALL.where(Filter.equal("port_dst", 53)).verifyingHashes().withQos(9))) {
        while (handle.next()) {
          var numbers = (BigIntVector) handle.batch().getVector("duration_ms");
          IntStream.range(0, numbers.getValueCount())
              .forEach(row -> seen.flip((int) numbers.get(row)));
        }
        assertThat(handle.accounting().found()).hasSize(1);
      }
      assertThat(seen.stream().toArray())
          .isEqualTo(IntStream.range(0, SdkFlows.COUNT).filter(n -> n % 3 == 1).toArray());
      assertThat(
              text(
                  client.sql(
                      "SELECT ip_src, sum(bytes) s FROM ipflow GROUP BY 1 ORDER BY 2 DESC LIMIT"
                          + " 1")))
          .isEqualTo("ip_src\ts\n10.0.0.4\t96000\n");
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void everyEndingReachesTheNodes(boolean direct) {
    try (Connection connection = (direct ? direct() : proxy()).connect();
        var client = new QueryClient(connection)) {
      List<Consumer<QueryHandle>> endings =
          List.of(
              handle -> Thread.startVirtualThread(handle::cancel),
              QueryHandle::close,
              handle -> handle.forEachBatch(_ -> {}));
      for (Consumer<QueryHandle> ending : endings) {
        try (QueryHandle handle = client.query(ALL)) {
          handle.next();
          awaitQueriesOnNodes(1);
          ending.accept(handle);
          awaitQueriesOnNodes(0);
        }
      }
      try (QueryHandle handle = client.query(ALL).timeout(Duration.ofSeconds(1))) {
        handle.next();
        awaitQueriesOnNodes(0);
        assertThatThrownBy(handle::next).hasMessageContaining("time-out of 1000 ms");
      }
    }
  }

  @Test
  void aLostClusterIsAnErrorOrAMarkedPartialResult() throws Exception {
    try (Connection viaProxy = proxy().connect();
        Connection onlyEast = direct().onlyClusters("east").connect();
        var client = new QueryClient(viaProxy);
        var east = new QueryClient(onlyEast)) {
      int inEast = count(east.query(ALL));
      assertThat(inEast).isBetween(1, SdkFlows.COUNT - 1);

      cluster.member("west").close();

      assertThatThrownBy(() -> count(client.query(ALL))).hasMessageContaining("west");
      QueryHandle partial = client.query(ALL).allowPartial();
      assertThat(partial.accounting().timedOut()).containsExactly("west");
      assertThat(count(partial)).isEqualTo(inEast);
      assertThat(partial.errors()).extracting(NodeError::node).containsExactly("west");
    } finally {
      cluster.restart("west");
    }
  }

  @Test
  void aFolderKeepsTheRegistrationOfOnesOwnKey(@TempDir Path folder) {
    KeyPair keys = Authority.newKeys();
    direct().name("keeper").key(Pem.of(keys.getPrivate())).folder(folder).connect().close();

    try (Connection again = Connection.direct(url(Ports.DMS)).folder(folder).connect();
        var client = new QueryClient(again)) {
      assertThat(again.identity().user()).isEqualTo("keeper");
      assertThat(count(client.query(ALL.select("bytes")))).isEqualTo(SdkFlows.COUNT);
    }
  }

  @Test
  void aControllerIsCalledWhereTheCallerSays() throws Exception {
    try (Connection connection = direct().connect()) {
      Member east = connection.topology().controller("east").orElseThrow();
      try (Connection misled =
              direct()
                  .controllerAt("west", east.host(), east.port(Listener.CONTROLLER), 1)
                  .connect();
          var client = new QueryClient(misled)) {
        assertThatThrownBy(() -> count(client.query(ALL))).hasMessageContaining("front answered");
      }
    }
  }

  @Test
  void aReturnAddressWhereNobodyListensIsNamed() {
    try (Connection connection =
            proxy().dataPlaneInterface("127.0.0.1").returnAddress("127.0.0.2", 0).connect();
        var client = new QueryClient(connection)) {
      assertThatThrownBy(() -> count(client.query(ALL))).hasMessageContaining("127.0.0.2:");
    }
  }

  @Test
  void whatCannotWorkIsRefusedAtTheStart() {
    String stranger = Pem.of(Authority.create(Instant.now()).certificate());
    Map.<String, Runnable>of(
            "https://HOST:PORT", () -> Connection.toProxy("localhost:6986"),
            "hdstore.authority.pem", () -> Connection.toProxy(url(Ports.PROXY)).connect(),
            "not from this deployment", () -> proxy().authorityPem(stranger).connect(),
            "no interface or address \"eth99\"", () -> proxy().dataPlaneInterface("eth99"),
            "control header", () -> proxy().controlHeader("X-A", "b\r\nc: d").connect(),
            "token", () -> Connection.direct(url(Ports.DMS)).connect(),
            "no cluster \"north\"", () -> direct().onlyClusters("north").connect())
        .forEach(
            (words, step) ->
                assertThatThrownBy(step::run)
                    .isInstanceOf(HdException.class)
                    .hasMessageContaining(words));
  }

  private ProxyConnector proxy() {
    return Connection.toProxy(url(Ports.PROXY))
        .authority(cluster.folder("front").resolve("hdstore.authority.pem"))
        .password("ana", SharedCluster.PROXY_PASSWORD);
  }

  private DirectConnector direct() {
    return Connection.direct(url(Ports.DMS))
        .registrationToken(cluster.joining("program", Role.CLIENT).get("HD_DMS_TOKEN"));
  }

  private String url(String listener) {
    return cluster.member("front").url(listener).toString();
  }

  private void awaitQueriesOnNodes(int count) {
    for (String node : SharedCluster.NODES) {
      await()
          .pollDelay(Duration.ZERO)
          .until(() -> cluster.health(node).metric("hdstore_node_queries") == count);
    }
  }

  private static int count(QueryHandle handle) {
    try (VectorSchemaRoot table = handle.toTable()) {
      return table.getRowCount();
    }
  }

  private static String text(QueryHandle handle) {
    try (VectorSchemaRoot table = handle.toTable()) {
      return table.contentToTSVString();
    }
  }
}
