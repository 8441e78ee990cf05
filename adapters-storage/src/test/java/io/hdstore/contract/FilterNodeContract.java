package io.hdstore.contract;

import static io.hdstore.contract.Events.SCHEMA;
import static java.util.concurrent.CompletableFuture.completedFuture;
import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.adapters.storage.WatchedStore;
import io.hdstore.application.controller.Controller;
import io.hdstore.application.controller.LocalController;
import io.hdstore.application.dispatch.LocalResults;
import io.hdstore.application.filter.FilterNode;
import io.hdstore.application.filter.IndexSource;
import io.hdstore.application.filter.LocalFilterNode;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.gather.FilterCheck;
import io.hdstore.application.node.LocalStorageNode;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.LocalProxy;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.registry.LocalRegistry;
import io.hdstore.application.registry.Registry;
import io.hdstore.application.scan.Query;
import io.hdstore.application.scan.Scanner;
import io.hdstore.application.write.Write;
import io.hdstore.application.write.WriteRequest;
import io.hdstore.domain.batch.FilterVerdict.Mode;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Range;
import io.hdstore.domain.value.Value;
import io.hdstore.domain.value.ValueSet;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a filter node does for queries, however it is reached and however it reaches the node. */
public abstract class FilterNodeContract {
  /** Enough for a segment of its own. */
  private static final int ROWS = 40_000;

  private static final Scan SECOND_WRITE =
      Scan.of(
          SCHEMA,
          new Expression.Within(Expression.of(Events.WRITE), ValueSet.of(Range.of(Value.of(2)))),
          new Scan.Projection(SCHEMA.fields()));

  private final LocalResults results = new LocalResults();
  private final FilterCheck check = new FilterCheck(_ -> {});
  private WatchedStore store;
  private LocalStorageNode node;
  private LocalFilterNode filter;
  private Proxy proxy;

  /** The filter node as the proxy reaches it. */
  protected abstract FilterNode reach(FilterNode filterNode, Registry registry);

  /** The storage node as the filter node reaches it. */
  protected abstract IndexSource reach(LocalStorageNode storageNode, Registry registry);

  @BeforeEach
  void writeThreeMinutes(@TempDir Path folder) {
    store = new WatchedStore(folder);
    node =
        new LocalStorageNode(
            "node", store, new Scanner(Runnable::run, 1, System::nanoTime), results);
    for (int write = 1; write <= 3; write++) {
      write(write, ROWS, 60L * write);
    }
  }

  @AfterEach
  void closeStore() {
    store.close();
  }

  @Test
  void anActiveFilterNodeExcludesBatchesWithNoMatch() {
    start(Mode.ACTIVE, UnaryOperator.identity());
    assertThat(manifest().excluded().ranges()).containsExactly(minute(1), minute(3));
    assertThat(census(SECOND_WRITE)).isEqualTo(Map.of(2, ROWS));
  }

  @Test
  void aPassiveOneOnlySaysWhatItWouldExclude() {
    start(Mode.PASSIVE, UnaryOperator.identity());
    assertThat(manifest().wouldExclude().ranges()).containsExactly(minute(1), minute(3));
    assertThat(manifest().excluded().ranges()).isEmpty();
    assertThat(census(SECOND_WRITE)).isEqualTo(Map.of(2, ROWS));
    assertThat(check.mode()).isEqualTo(Mode.PASSIVE);
    assertThat(check.falseNegatives().ranges()).isEmpty();
  }

  @Test
  void oneThatIsOffOrDownExcludesNothing() {
    start(Mode.OFF, UnaryOperator.identity());
    assertThat(manifest().wouldExclude().ranges()).isEmpty();
    start(
        Mode.ACTIVE,
        _ ->
            _ ->
                CompletableFuture.failedFuture(
                    new HdException(ErrorCode.UPSTREAM_UNAVAILABLE, "down")));
    assertThat(census(SECOND_WRITE)).isEqualTo(Map.of(2, ROWS));
  }

  @Test
  void anExclusionThatLateDataHasMadeStaleIsIgnored() {
    start(Mode.ACTIVE, UnaryOperator.identity());
    try (Write late = node.beginWrite(WriteRequest.of(SCHEMA, null))) {
      late.append(Events.rows(2, ROWS, ROWS + 5, _ -> 60));
      late.commit();
    }
    assertThat(manifest().excluded().ranges()).containsExactly(minute(3));
    assertThat(census(SECOND_WRITE)).isEqualTo(Map.of(2, ROWS + 5));
  }

  @Test
  void theCallerFindsAFalseNegativeEvenIfItOnlyCounts() {
    Scan third =
        Scan.of(
            SCHEMA,
            new Expression.Within(Expression.of(Events.WRITE), ValueSet.of(Range.of(Value.of(3)))),
            new Scan.Aggregation(List.of(), List.of(Measure.COUNT_ROWS)));
    start(Mode.PASSIVE, honest -> _ -> completedFuture(honest.verdict(SECOND_WRITE).join()));
    try (Query query = begin();
        RowStream count = query.prepare(third).open()) {
      assertThat(Columns.value(count.next().column(0), Kind.WHOLE, 0)).isEqualTo(Value.of(ROWS));
    }
    assertThat(check.falseNegatives().ranges()).containsExactly(minute(3));
  }

  private void start(Mode mode, UnaryOperator<FilterNode> fault) {
    Registry registry = new LocalRegistry(store);
    List<IndexSource> sources = List.of(reach(node, registry));
    filter = new LocalFilterNode(mode, registry::datasets, () -> sources, 1 << 24);
    filter.follow();
    Controller controller = new LocalController(LocalRegistry.NAME, registry, () -> List.of(node));
    proxy =
        new LocalProxy(registry, () -> List.of(controller), reach(fault.apply(filter), registry));
  }

  private void write(int number, int rows, long time) {
    Events.write(store, SCHEMA, null, Events.rows(number, 0, rows, row -> time + row % 60));
  }

  private Query begin() {
    return new Caller(proxy, results)
        .beginQuery(
            Identity.LOCAL, new QueryContext(new QueryLifecycle(), 1 << 26, true), check, null);
  }

  private Manifest manifest() {
    try (Query query = begin()) {
      return query.manifest(SECOND_WRITE);
    }
  }

  private Map<Integer, Integer> census(Scan scan) {
    try (Query query = begin()) {
      return StorageNodeContract.census(query.prepare(scan));
    }
  }

  private static Range minute(int number) {
    return new Range(Value.of(60L * number), true, Value.of(60L * number + 60), false);
  }
}
