package io.hdstore.adapters.storage;

import static io.hdstore.contract.Events.SCHEMA;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.hdstore.application.controller.Controller;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dataset.ChangeReport;
import io.hdstore.application.dataset.DatasetChange;
import io.hdstore.application.dispatch.Dispatch;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.dispatch.QueryRequest;
import io.hdstore.application.dispatch.ScanRequest;
import io.hdstore.application.dispatch.Share;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.node.StorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.Holdings;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Query;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.write.Move;
import io.hdstore.application.write.Position;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.contract.Events;
import io.hdstore.contract.StorageNodeContract;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The use cases of the proxy and the controllers, over several stores in one process. */
class ClustersTest {
  private static final Scan ALL =
      Scan.of(SCHEMA, Expression.TRUE, new Scan.Projection(SCHEMA.fields()));

  private final LocalResults results = new LocalResults();
  private final Book book = new Book();
  private final List<Controller> controllers = new ArrayList<>();
  private final Map<String, List<StorageNode>> nodes = new LinkedHashMap<>();
  private final Map<String, WatchedStore> stores = new LinkedHashMap<>();
  private final Set<String> down = new HashSet<>();
  private final Proxy proxy = new LocalProxy(book, () -> List.copyOf(controllers));

  private Consumer<String> beforeChange = _ -> {};

  @TempDir Path folder;

  @AfterEach
  void close() {
    stores.values().forEach(WatchedStore::close);
  }

  @Test
  void writesAreSpreadAndARetryFindsItsNodeAfterOthersHaveJoined() {
    join("east", "e1");
    IntStream.range(0, 10).forEach(write -> write(write, false));
    join("east", "e2");
    IntStream.range(10, 30).forEach(write -> write(write, false));
    join("west", "w1");
    join("east", "e3");
    IntStream.range(30, 60).forEach(write -> write(write, false));
    for (int write = 0; write < 60; write++) {
      assertThat(write(write, false).duplicate()).as("the retry of write %d", write).isTrue();
    }
    assertThat(census()).hasSize(60).allSatisfy((_, records) -> assertThat(records).isEqualTo(3));
    stores.values().forEach(store -> assertThat(Events.census(store)).isNotEmpty());
  }

  @Test
  void aSourceStaysOnItsNodeAfterOthersHaveJoined() {
    List<Runnable> joins =
        List.of(
            () -> join("east", "e1"),
            () -> join("east", "e2"),
            () -> join("west", "w1"),
            () -> join("east", "e3"));
    for (int round = 0; round < joins.size(); round++) {
      joins.get(round).run();
      for (int source = 0; source < 8 * (round + 1); source++) {
        int step = round - source / 8;
        try (Write write = beginMove(source, step)) {
          write.append(Events.rows(source, step, step + 1, row -> row));
          write.commit();
        }
      }
    }
    assertThat(proxy.positions(Identity.LOCAL, SCHEMA.id(), "")).hasSize(32);
    assertThat(census())
        .hasSize(32)
        .allSatisfy((source, records) -> assertThat(records).isEqualTo(4 - source / 8));
    stores.values().forEach(store -> assertThat(store.positions(SCHEMA.id(), "")).isNotEmpty());
  }

  @Test
  void ofTwoFirstMovesOneCommitsThoughANodeJoinsBetweenThem() {
    join("east", "e1");
    List<Write> early = IntStream.range(0, 8).mapToObj(source -> beginMove(source, 0)).toList();
    join("east", "e2");
    IntStream.range(0, 8).forEach(source -> beginMove(source, 0).commit());
    early.forEach(write -> Events.assertFails(ErrorCode.POSITION_CONFLICT, write::commit));
  }

  @Test
  void aBroadcastIsCountedOnceAndSurvivesTheLossOfEitherCluster() {
    join("east", "e1");
    join("west", "w1");
    write(1, true);
    for (String lost : List.of("none", "e1", "w1")) {
      down.clear();
      down.add(lost);
      assertThat(census()).as("without %s", lost).isEqualTo(Map.of(1, 3));
    }
    down.add("e1");
    assertThatThrownBy(this::census).hasMessageContaining("is down");
  }

  @Test
  void aNodeWithOrdinaryWritesIsMissedByName() {
    join("east", "e1");
    write(1, false);
    join("west", "w1");
    write(2, true);
    assertThat(census()).isEqualTo(Map.of(1, 3, 2, 3));
    down.add("e1");
    assertThatThrownBy(this::census).hasMessage("e1 is down");
    try (Query query = begin()) {
      assertThat(query.manifest(ALL).timedOut()).containsExactly("east");
    }
  }

  @Test
  void aClusterThatJoinedAfterABroadcastCannotStandIn() {
    join("east", "e1");
    write(1, true);
    join("west", "w1");
    write(2, true);
    down.add("e1");
    assertThatThrownBy(this::census).hasMessage("e1 is down");
  }

  @Test
  void aProxyThatHasNotHeardOfAClusterIsRefused() {
    join("east", "e1");
    join("west", "w1");
    write(1, true);
    controllers.removeLast();
    assertThatThrownBy(this::census).hasMessageContaining("leaves out the cluster west");
    assertThatThrownBy(() -> write(2, true)).hasMessageContaining("leaves out the cluster west");
  }

  @Test
  void broadcastsAreReadElsewhereOnceTheirClusterHasLostANode() {
    join("east", "e1");
    join("east", "e2");
    join("west", "w1");
    IntStream.range(0, 10).forEach(write -> write(write, true));
    assertThat(nodes.get("east").removeLast().name()).isEqualTo("e2");
    book.holdings = book.holdings.afterLossIn("east", book.clusters());

    assertThat(census()).hasSize(10).allSatisfy((_, records) -> assertThat(records).isEqualTo(3));
    down.add("w1");
    assertThatThrownBy(this::census).hasMessage("w1 is down");
  }

  @Test
  void aDropThatCannotFinishDeletesNothing() {
    join("east", "e1");
    join("west", "w1");
    IntStream.range(0, 10).forEach(write -> write(write, false));
    for (String lost : List.of("w1", "dms")) {
      down.add(lost);
      assertThatThrownBy(() -> proxy.change(Identity.LOCAL, new DatasetChange.Drop(SCHEMA.id())))
          .hasMessage(lost + " is down");
      down.clear();
      assertThat(census()).as("after a drop without %s", lost).hasSize(10);
    }
  }

  @Test
  void aQueryDuringADeleteSeesAllOfIt() {
    DatasetChange delete = fillTwoNodes();
    List<Map<Integer, Integer>> seen = new ArrayList<>();
    beforeChange = _ -> seen.add(census());

    proxy.change(Identity.LOCAL, delete);

    assertThat(census()).hasSize(10).allSatisfy((_, records) -> assertThat(records).isEqualTo(2));
    assertThat(seen).containsExactly(census(), census());
  }

  @Test
  void whatADeleteOrADropLeftHalfDoneIsRefusedUntilItIsRepeated() {
    DatasetChange delete = fillTwoNodes();
    Expression later =
        new Expression.Within(
            Expression.of(SCHEMA.timeField()), ValueSet.of(Range.above(Value.of(0), false)));

    cutShort(delete);
    assertThatThrownBy(this::census).hasMessageContaining("<= 0 has not reached every node");
    try (Query query = begin()) {
      assertThat(StorageNodeContract.census(query.prepare(ALL.and(later)))).hasSize(10);
    }
    proxy.change(Identity.LOCAL, delete);
    assertThat(census()).hasSize(10).allSatisfy((_, records) -> assertThat(records).isEqualTo(2));

    cutShort(new DatasetChange.Drop(SCHEMA.id()));
    assertThatThrownBy(this::census).hasMessageContaining("The drop of " + SCHEMA.id());
  }

  @Test
  void aDeleteThatNodesRefuseNeverBegins() {
    fillTwoNodes();

    var unfit = new DatasetChange.DeleteRange(SCHEMA.id(), "absent", Range.ALL);
    Events.assertFails(ErrorCode.INVALID_REQUEST, () -> proxy.change(Identity.LOCAL, unfit));

    assertThat(census()).hasSize(10);
  }

  /** Gives a delete of one record of each write. */
  private DatasetChange fillTwoNodes() {
    join("east", "e1");
    join("west", "w1");
    for (int number = 0; number < 10; number++) {
      try (Write write = proxy.beginWrite(Identity.LOCAL, SCHEMA, "write " + number)) {
        write.append(Events.rows(number, 0, 3, row -> 2 - row));
        write.commit();
      }
    }
    return new DatasetChange.DeleteRange(
        SCHEMA.id(), SCHEMA.timeField().name(), Range.below(Value.of(0), true));
  }

  private void cutShort(DatasetChange change) {
    beforeChange =
        name -> {
          if (name.equals("w1")) {
            throw downFailure(name);
          }
        };
    assertThatThrownBy(() -> proxy.change(Identity.LOCAL, change)).hasMessage("w1 is down");
    beforeChange = _ -> {};
  }

  @Test
  void aFreshWriteNeedsOnlyItsOwnNodeAndItsRetryFindsIt() {
    join("east", "e1");
    join("east", "e2");
    down.add("e1");
    List<Integer> stored =
        IntStream.range(0, 20)
            .filter(write -> catchThrowable(() -> write(write, false, true)) == null)
            .boxed()
            .toList();
    down.clear();
    join("east", "e3");

    assertThat(stored).hasSizeBetween(5, 15).allMatch(write -> write(write, false).duplicate());
    assertThat(census()).containsOnlyKeys(stored);
  }

  private void join(String cluster, String name) {
    if (nodes.putIfAbsent(cluster, new ArrayList<>()) == null) {
      controllers.add(new LocalController(cluster, book, () -> nodes.get(cluster)));
    }
    stores.put(name, new WatchedStore(folder.resolve(name)));
    Scanner scanner = new Scanner(Runnable::run, 1, System::nanoTime);
    StorageNode node = new LocalStorageNode(name, stores.get(name), scanner, results);
    nodes.get(cluster).add(new Unreliable(node, down, changed -> beforeChange.accept(changed)));
  }

  /** A node that is down while its name is in the set. */
  private record Unreliable(StorageNode node, Set<String> down, Consumer<String> beforeChange)
      implements StorageNode, Dispatch {
    @Override
    public String name() {
      return node.name();
    }

    @Override
    public Write beginWrite(WriteRequest request) {
      checkUp();
      return node.beginWrite(request);
    }

    @Override
    public List<Position> positions(String datasetId, String prefix) {
      checkUp();
      return node.positions(datasetId, prefix);
    }

    @Override
    public ChangeReport change(DatasetChange change) {
      checkUp();
      if (!(change instanceof DatasetChange.DryRun)) {
        beforeChange.accept(name());
      }
      return node.change(change);
    }

    private void checkUp() {
      if (down.contains(name())) {
        throw downFailure(name());
      }
    }

    @Override
    public Dispatch dispatch(QueryRequest request, QueryLifecycle lifecycle) {
      return down.contains(name()) ? this : node.dispatch(request, lifecycle);
    }

    @Override
    public CompletableFuture<Void> pin() {
      return failure();
    }

    @Override
    public CompletableFuture<Boolean> isDivided() {
      return failure();
    }

    @Override
    public CompletableFuture<List<Share>> prepare(ScanRequest request) {
      return failure();
    }

    @Override
    public CompletableFuture<Manifest> manifest(ScanRequest request) {
      return failure();
    }

    private <T> CompletableFuture<T> failure() {
      return CompletableFuture.failedFuture(downFailure(name()));
    }
  }

  private static HdException downFailure(String name) {
    return new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, name + " is down");
  }

  private Write beginMove(int source, int step) {
    Move move = new Move("source " + source, step == 0 ? Move.START : "at " + step);
    Write write = proxy.beginWrite(Identity.LOCAL, WriteRequest.moving(SCHEMA, move));
    write.moveTo("at " + (step + 1));
    return write;
  }

  private Write.Receipt write(int number, boolean broadcast) {
    return write(number, broadcast, false);
  }

  private Write.Receipt write(int number, boolean broadcast, boolean fresh) {
    var request = new WriteRequest(SCHEMA, "write " + number, broadcast, Set.of(), false, fresh);
    try (Write write = proxy.beginWrite(Identity.LOCAL, request)) {
      write.append(Events.rows(number, 3));
      return write.commit();
    }
  }

  private Query begin() {
    return new Caller(proxy, results)
        .beginQuery(Identity.LOCAL, new QueryContext(new QueryLifecycle(), 1 << 26, true));
  }

  private Map<Integer, Integer> census() {
    try (Query query = begin()) {
      return StorageNodeContract.census(query.prepare(ALL));
    }
  }

  /** The registry of one dataset. */
  private final class Book implements Registry {
    private final Set<DatasetChange> unfinished = new HashSet<>();
    private Holdings holdings = Holdings.NONE;

    @Override
    public List<Schema> datasets() {
      return List.of(SCHEMA);
    }

    @Override
    public List<String> clusters() {
      return List.copyOf(nodes.keySet());
    }

    @Override
    public void refresh() {}

    @Override
    public void createDataset(Schema schema) {}

    @Override
    public void begin(DatasetChange change) {
      if (down.contains("dms")) {
        throw downFailure("dms");
      }
      unfinished.add(change);
    }

    @Override
    public List<DatasetChange> unfinished() {
      return List.copyOf(unfinished);
    }

    @Override
    public ChangeReport change(DatasetChange change) {
      unfinished.remove(change);
      return ChangeReport.NONE;
    }

    @Override
    public void admitWrite(String cluster, WriteRequest write) {
      holdings = holdings.with(cluster, write);
    }

    @Override
    public Holdings knownHoldings(Schema dataset) {
      return holdings;
    }

    @Override
    public CompletableFuture<Holdings> holdings(Schema dataset) {
      return down.contains("dms")
          ? CompletableFuture.failedFuture(downFailure("dms"))
          : CompletableFuture.completedFuture(holdings);
    }
  }
}
