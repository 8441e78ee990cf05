package io.hdstore.sdk.query;

import static io.hdstore.sdk.query.TwoClusters.allFlows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.awaitility.Awaitility.await;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.QueryLifecycle.State;
import io.hdstore.interchange.query.Filter;
import io.hdstore.interchange.query.HdQuery;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.IntStream;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowStreamReader;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class QueryHandleTest extends WithClient {
  private static final String COLUMNS = "timestamp, id, src, dst, port, proto, bytes, note, price";

  @Test
  void aTableAndItsIpcBytesHoldEveryRecordOfEveryCluster() throws IOException {
    HdQuery query = allFlows().select(COLUMNS.split(", "));
    List<String> expected = Oracle.sorted(Oracle.rows("SELECT " + COLUMNS + " FROM flows"));
    assertThat(Oracle.sorted(Oracle.rows(client.query(query)))).isEqualTo(expected);

    List<List<String>> rows = new ArrayList<>();
    var bytes = new ByteArrayInputStream(client.query(query).toIpc());
    try (var reader = new ArrowStreamReader(bytes, client.allocator())) {
      while (reader.loadNextBatch()) {
        rows.addAll(Oracle.rows(reader.getVectorSchemaRoot()));
      }
    }
    assertThat(Oracle.sorted(rows)).isEqualTo(expected);
    assertThat(clusters.dispatched).extracting(QueryLifecycle::state).containsOnly(State.COMPLETED);
    assertThat(client.metrics())
        .contains("hd_sdk_queries_completed_total 2\n", "hd_sdk_rows_read_total 40000\n");
  }

  @Test
  void arraysSurviveTheJoiningOfBatches() {
    List<String> shapes =
        Oracle.rows(client.query(allFlows().select("id", "shape"))).stream()
            .map(row -> row.toString().replace(" ", ""))
            .toList();
    assertThat(Oracle.sorted(shapes))
        .isEqualTo(
            Oracle.sorted(
                Oracle.column(
                    "SELECT '[' || id || ',' || coalesce(replace(shape::TEXT, ' ', ''), 'null') ||"
                        + " ']' FROM flows")));
  }

  @Test
  void anEmptyWindowGivesColumnsAndNoRows() {
    try (var table = client.query(HdQuery.of("flows").window(minute(10), minute(12))).toTable()) {
      assertThat(table.getRowCount()).isZero();
      assertThat(table.getFieldVectors()).hasSize(11);
    }
  }

  @Test
  void nodesAreReadOnlyAsTheCallerAsksAndClosingEarlyCancels() {
    List<String> reads = new CopyOnWriteArrayList<>();
    clusters.beforeReading = reads::add;
    try (QueryHandle handle = client.query(allFlows())) {
      assertThat(handle.next()).isTrue();
      assertThat(reads).containsExactly("east");
      assertThat(handle.next()).isTrue();
      assertThat(reads).containsExactly("east", "west");
    }
    assertThat(clusters.dispatched).extracting(QueryLifecycle::state).containsOnly(State.CANCELLED);
  }

  @Test
  void anActionThatThrowsCancelsTheQuery() {
    var own = new ArithmeticException();
    assertThatThrownBy(
            () ->
                client
                    .query(allFlows())
                    .forEachBatch(
                        _ -> {
                          throw own;
                        }))
        .isSameAs(own);
    assertThat(clusters.dispatched).extracting(QueryLifecycle::state).containsOnly(State.CANCELLED);
  }

  @Test
  void manyThreadsShareOneClient() throws Exception {
    List<Callable<Integer>> queries = new ArrayList<>();
    for (int i = 0; i < 32; i++) {
      HdQuery query = allFlows().where(Filter.less("id", 100 * i)).select("id");
      queries.add(() -> Oracle.rows(client.query(query)).size());
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(8)) {
      assertThat(threads.invokeAll(queries).stream().map(Future::resultNow))
          .isEqualTo(IntStream.range(0, 32).mapToObj(i -> 100 * i).toList());
    }
  }

  @Test
  void anIdServesOneOpenQueryAtATime() {
    try (QueryHandle first = client.query(allFlows().withId(7))) {
      assertThat(first.id()).isEqualTo(7);
      assertFails(ErrorCode.INVALID_REQUEST, "ID 7", () -> client.query(allFlows().withId(7)));
    }
    assertThat(Oracle.rows(client.query(allFlows().withId(7).select("id")))).hasSize(20_000);
  }

  @Test
  void aCancelFromAnotherThreadReachesTheNodesAndTheReader() {
    var reading = new CompletableFuture<Void>();
    clusters.beforeReading = _ -> stall(reading);
    for (QueryHandle handle :
        List.of(client.query(allFlows()), client.sql("SELECT count(DISTINCT id) FROM flows"))) {
      clusters.dispatched.clear();
      var table = CompletableFuture.runAsync(handle::toTable, Thread::startVirtualThread);
      await().until(() -> clusters.dispatched.size() == 2 && reading.isDone());
      assertThat(client.cancel(handle.id())).isTrue();
      assertThatThrownBy(table::join).hasRootCauseMessage("The query was cancelled");
      assertThat(clusters.dispatched)
          .extracting(QueryLifecycle::state)
          .containsOnly(State.CANCELLED);
      assertThat(client.cancel(handle.id())).isFalse();
    }
  }

  @Test
  void aTimeOutIsAnErrorAndReachesTheNodes() {
    clusters.beforeReading = _ -> stall(new CompletableFuture<>());
    assertFails(
        ErrorCode.QUERY_TIMEOUT,
        "time-out of 300 ms. Narrow its window, or give it a longer time-out",
        () -> client.query(allFlows()).timeout(Duration.ofMillis(300)).allowPartial().toTable());
    assertThat(clusters.dispatched).extracting(QueryLifecycle::state).containsOnly(State.TIMED_OUT);
    assertThat(client.metrics()).contains("hd_sdk_queries_timed_out_total 1\n");
  }

  @Test
  void closingTheClientEndsItsQueriesAndFreesTheirMemory() {
    QueryHandle handle = client.query(allFlows());
    handle.next();
    client.close();
    assertFails(ErrorCode.QUERY_CANCELLED, "closed", handle::next);
    assertFails(ErrorCode.INVALID_REQUEST, "closed", () -> client.query(allFlows()));
  }

  @Test
  void aResultBeyondTheAllocatorsLimitFailsAndLeavesNothing() {
    try (var small = new RootAllocator(200_000);
        var limited = new QueryClient(connection, QueryOptions.defaults().withAllocator(small))) {
      assertFails(
          ErrorCode.OUT_OF_MEMORY,
          "read it in batches",
          () -> limited.query(allFlows().select("id", "src")).toTable());
    }
  }

  @Test
  void healthIsJson() {
    JsonNode health = JsonMapper.shared().readTree(client.health());
    assertThat(health.get("status").asString()).isEqualTo("ok");
    assertThat(health.get("timestamp").asLong())
        .isCloseTo(Instant.now().getEpochSecond(), within(60L));
  }

  /** Holds a node up until its query ends. */
  private static void stall(CompletableFuture<Void> begun) {
    var ended = new CompletableFuture<Void>();
    clusters.dispatched.getLast().onEnd(() -> ended.complete(null));
    begun.complete(null);
    ended.join();
  }
}
