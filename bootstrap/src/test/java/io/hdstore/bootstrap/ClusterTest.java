package io.hdstore.bootstrap;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ReturnAddress;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.ValueType;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** What only separate processes show of a cluster: spreading, stopping and losing members. */
@Timeout(180)
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class ClusterTest {
  private static final Field TIME = new Field(0, "t", ValueType.TIMESTAMP, false);
  private static final Field NUMBER = new Field(1, "n", ValueType.UINT32, false);
  private static final Schema HEAVY = Schema.byTime("heavy", List.of(TIME, NUMBER), TIME);
  private static final int WRITES = 4;
  private static final int ROWS = 1_000_000;

  /** One scan that keeps each node at work for many seconds, and gives no row until it ends. */
  private static final String SLOW =
      IntStream.range(0, 900)
          .mapToObj(term -> "(n * %d + t) %% %d = 7".formatted(term + 2, 1_000_003 + term))
          .collect(Collectors.joining(" OR ", "SELECT count(*) FROM heavy WHERE ", ""));

  private SharedCluster cluster;

  @BeforeAll
  void fill() throws Exception {
    cluster = SharedCluster.empty();
    Random random = new Random(1);
    for (int write = 0; write < WRITES; write++) {
      write(
          WriteRequest.of(HEAVY, null),
          LongStream.range(0, ROWS).map(row -> row / 200),
          random.longs(ROWS, 0, 1L << 30));
    }
  }

  @Test
  void aFolderThatOneProcessFilledServesAsANodes() throws Exception {
    assertThat(cluster.inherited()).hasSize(4).allMatch(bytes -> bytes.matches("\\d+"));

    Outcome onTheNode = Outcome.of("sql", "SELECT 1", "--data", cluster.folder("east-1"));
    assertThat(onTheNode.err()).contains("does not have the role sql");
  }

  @Test
  void writesAreSpreadOverEveryNode() throws Exception {
    assertThat(cluster.api().count("heavy")).isEqualTo(WRITES * ROWS);
    for (String node : SharedCluster.NODES) {
      assertThat(cluster.health(node).metric("hdstore_storage_bytes")).isGreaterThan(ROWS);
    }
  }

  @Test
  void theFilterNodeFollowsEveryNodeAndExcludesBatches() {
    String explain = "EXPLAIN ANALYZE SELECT count(*) FROM heavy WHERE n > 2000000000";
    await()
        .atMost(Duration.ofSeconds(60))
        .untilAsserted(
            () ->
                assertThat(cluster.api().query(explain).body())
                    .contains("84 found, 0 missing, 84 excluded by the filter node"));
  }

  @Test
  void commandsLoadAndAskThroughADoor() {
    Path door = cluster.folder("door");
    String load =
        Outcome.of("load", "events", Fixtures.EVENTS, "--schema", Fixtures.SCHEMA, "--data", door)
            .out();
    URI url = cluster.api().url();

    assertThat(load).startsWith("Loaded 4 records");
    assertThat(
            Outcome.of("sql", "SELECT count(*) n FROM events", "--format=csv", "--url", url).out())
        .isEqualTo("n\n4\n");
  }

  @Test
  void filesOnSeveralNodesGoOnWhereTheyWere(@TempDir Path files) throws Exception {
    for (int from : new int[] {0, 3}) {
      for (int file = 0; file < 6; file++) {
        Growing.append(
            files.resolve(file + ".csv"),
            (from == 0 ? Growing.CSV.header : "")
                + Growing.CSV.lines(6 * file + from, 6 * file + from + 3));
      }
      assertThat(Outcome.of("load", "grown", files, "--url", cluster.api().url()).err()).isEmpty();
    }
    assertThat(Outcome.of("load", "grown", files, "--data", cluster.folder("door")).out())
        .isEmpty();
    assertThat(cluster.api().lines(Growing.CSV.query("grown"))).endsWith(Growing.totals(36));
  }

  @Test
  void indexSettingsReachEveryNodeAndAnswersStayTheSame() throws Exception {
    String sql = "SELECT count(*), sum(t) FROM heavy WHERE n < 1000000";
    List<String> answer = cluster.api().lines(sql);
    URI url = cluster.api().url();

    assertThat(Outcome.of("index", "heavy", "--fp-rate", "0.1", "--no-build", "--url", url).out())
        .contains("Current: 0 segments", "4,000,000 records");
    assertThat(Outcome.of("index", "heavy", "--columns", "t", "--url", url).out())
        .contains("Indexed", "built 0 chunks", "In need of work: none");
    assertThat(cluster.api().lines(sql)).isEqualTo(answer);
  }

  @Test
  void everyProcessReportsItsHealthAndTheOldStopIsGone() throws Exception {
    JsonNode door = Web.json(cluster.health("door").get("/health"));

    assertThat(Stream.of("status", "proxy", "schema_source").map(key -> door.get(key).asString()))
        .containsExactly("ok", "connected", "dms");
    assertThat(cluster.health("east-2").get("/health").body()).contains("\"roles\":\"storage\"");
    assertThat(Web.assertError(cluster.health("west").post("/v1/query/stop", "{}"), 410, "gone"))
        .contains("QueryDispatchService/CancelQuery");
  }

  @Test
  void aCancelStopsEveryNode() throws Exception {
    QueryLifecycle lifecycle = new QueryLifecycle();
    CompletableFuture<?> answer = askSlowly(lifecycle);

    lifecycle.cancel();

    assertEveryNodeStops();
    assertThatThrownBy(answer::join).hasMessageContaining("cancelled");
  }

  @Test
  void aTimeOutStopsEveryNode() throws Exception {
    CompletableFuture<?> answer = askSlowly(new QueryLifecycle(), "SET statement_timeout = 3000");

    assertThatThrownBy(answer::join).hasMessageContaining("time-out");
    assertEveryNodeStops();
  }

  @Test
  void aKilledCallerStopsEveryNode() throws Exception {
    try (Socket _ = cluster.api().sendRawQuery(SLOW)) {
      awaitReading();

      cluster.member("door").close();

      assertEveryNodeStops();
    } finally {
      cluster.restart("door");
    }
  }

  @Test
  void aKilledNodeIsNamedAndNeverLeftOut() throws Exception {
    CompletableFuture<?> answer = askSlowly(new QueryLifecycle());
    try {
      cluster.member("east-2").close();

      assertThatThrownBy(answer::join).hasMessageContaining("east-2");
      assertThat(
              Web.assertError(
                  cluster.api().query("SELECT count(*) FROM heavy"), 502, "upstream_unavailable"))
          .contains("east-2");
      assertThat(Outcome.of("sql", "SELECT 1", "--data", cluster.folder("east-2")).err())
          .contains("a member of a cluster");
    } finally {
      cluster.restart("east-2");
    }
    assertThat(cluster.api().count("heavy")).isEqualTo(WRITES * ROWS);
  }

  @Test
  void aWrongReturnAddressIsNamedWithinFiveSeconds() throws IOException {
    ReturnAddress wrong;
    try (var closed = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      wrong = new ReturnAddress("127.0.0.1", closed.getLocalPort(), "0".repeat(64));
    }
    QueryLifecycle lifecycle = new QueryLifecycle();
    var request = new QueryRequest(1, wrong, 1, 1 << 20, true, Set.of());
    Scan scan = Scan.of(HEAVY, Expression.TRUE, new Scan.Projection(List.of(NUMBER)));

    var shares =
        cluster
            .core()
            .proxy()
            .dispatch(Identity.LOCAL, request, lifecycle)
            .prepare(ScanRequest.of(1, scan));

    assertThatThrownBy(() -> shares.get(5, TimeUnit.SECONDS))
        .hasMessageContaining(wrong.toString());
    lifecycle.cancel();
  }

  @Test
  void aBroadcastCountsOnceAfterMergesAndOutlivesEitherCluster() throws Exception {
    Schema everywhere = Schema.byTime("everywhere", HEAVY.fields(), TIME);
    for (int write = 0; write < 12; write++) {
      write(
          WriteRequest.broadcast(everywhere, "b" + write), LongStream.of(0), LongStream.of(write));
    }
    String sql = "SELECT count(*), sum(n) FROM everywhere";
    assertThat(cluster.api().lines(sql)).containsExactly("12,66");

    int unmerged = blocksRead(sql);

    // A node that stops in order merges its log first.
    for (String lost : List.of("west", "east-1")) {
      cluster.member(lost).handle().destroy();
      cluster.member(lost).handle().onExit().join();
      try {
        assertThat(cluster.api().lines(sql)).as("without " + lost).containsExactly("12,66");
        if (lost.equals("east-1")) {
          assertThat(blocksRead(sql)).isLessThan(unmerged);
        }
      } finally {
        cluster.restart(lost);
      }
    }
    assertThat(cluster.api().lines(sql)).containsExactly("12,66");
  }

  private int blocksRead(String sql) throws Exception {
    return Web.json(cluster.api().query(sql)).at("/stats/blocks").asInt();
  }

  private CompletableFuture<?> askSlowly(QueryLifecycle lifecycle, String... settings) {
    CompletableFuture<?> answer =
        CompletableFuture.runAsync(
            () -> {
              try (SqlSession session = cluster.core().sql().openSession(Identity.LOCAL)) {
                for (String setting : settings) {
                  session.execute(setting, List.of(), new QueryLifecycle()).close();
                }
                try (Result result = session.execute(SLOW, List.of(), lifecycle)) {
                  result.next();
                }
              }
            },
            Thread::startVirtualThread);
    awaitReading();
    return answer;
  }

  /** Waits until every node has the query, and has spent some time on it. */
  private void awaitReading() {
    var patiently = await().pollInterval(Duration.ofMillis(20)).atMost(Duration.ofSeconds(30));
    patiently.until(() -> queriesOnNodes().equals(Set.of(1.0)));
    Map<String, Duration> before =
        SharedCluster.NODES.stream().collect(Collectors.toMap(node -> node, this::work));
    before.forEach(
        (node, start) -> patiently.until(() -> work(node).minus(start).toMillis() > 100));
  }

  /** A node counts a query until its last thread has left the scan. */
  private void assertEveryNodeStops() {
    await()
        .pollInterval(Duration.ofMillis(20))
        .atMost(Duration.ofSeconds(1))
        .until(() -> queriesOnNodes().equals(Set.of(0.0)));
  }

  private Set<Double> queriesOnNodes() throws Exception {
    Set<Double> counts = new HashSet<>();
    for (String node : SharedCluster.NODES) {
      counts.add(cluster.health(node).metric("hdstore_node_queries"));
    }
    return counts;
  }

  private Duration work(String node) {
    return cluster.member(node).handle().info().totalCpuDuration().orElseThrow();
  }

  private void write(WriteRequest request, LongStream times, LongStream numbers) {
    try (Write write = cluster.core().proxy().beginWrite(Identity.LOCAL, request)) {
      write.append(Rows.of(Column.Longs.of(times.toArray()), Column.Longs.of(numbers.toArray())));
      write.commit();
    }
  }
}
