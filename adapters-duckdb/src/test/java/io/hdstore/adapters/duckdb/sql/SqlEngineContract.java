package io.hdstore.adapters.duckdb.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.gather.Caller;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.Query;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SessionState;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanDeclined;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What every {@link SqlEngine} must do. */
abstract class SqlEngineContract {
  private static final String ONE_SCAN =
      "SELECT port, count(*) AS n FROM flows GROUP BY 1 ORDER BY 2 DESC LIMIT 1";
  private static final String SELF_JOIN =
      "SELECT count(*) AS n FROM flows a JOIN flows b USING (id)";

  private final MemoryProxy proxy = new MemoryProxy();
  private final QueryLifecycle lifecycle = new QueryLifecycle();

  abstract SqlEngine engine();

  @AfterEach
  void everyStreamIsClosed() {
    assertThat(proxy.open).noneMatch(RowStream.class::isInstance);
  }

  @ParameterizedTest
  @ValueSource(strings = {ONE_SCAN, SELF_JOIN})
  void describingAndPlanningReadNothingAndGiveTheColumnsOfTheAnswer(String sql) {
    List<ResultColumn> columns;
    try (SqlEngine.Execution execution = execute(sql, lifecycle)) {
      columns = execution.columns();
    }
    proxy.beforeReading(
        _ -> {
          throw new AssertionError("read");
        });
    assertThat(engine().describe(request(sql), List.of()).columns()).isEqualTo(columns);
    try (SqlEngine.Execution plan =
        engine().plan(request(sql), List.of(), query(lifecycle), lifecycle)) {
      assertThat(plan.columns()).isEqualTo(columns);
      assertThat(plan.scans()).isNotEmpty();
    }
  }

  @Test
  void reportsEachScanAndTheirSum() {
    try (SqlEngine.Execution execution = execute(SELF_JOIN, lifecycle)) {
      assertThat(firstValue(execution)).isEqualTo(Value.of(2400));
      assertThat(execution.next()).isNull();
      assertThat(execution.scans()).hasSize(2);
      assertThat(execution.stats().rowsReturned()).isEqualTo(4800);
    }
  }

  @Test
  void asksForLessWhenAScanIsDeclinedAtItsFirstRows() {
    proxy.beforeReading(
        scan -> {
          if (scan.output() instanceof Scan.Aggregation || !scan.order().isEmpty()) {
            throw new ScanDeclined("no room");
          }
        });
    try (SqlEngine.Execution execution = execute(ONE_SCAN, lifecycle)) {
      assertThat(firstValue(execution)).isEqualTo(Value.of(80));
    }
    try (SqlEngine.Execution execution =
        execute("SELECT id FROM flows ORDER BY id DESC LIMIT 1", lifecycle)) {
      assertThat(firstValue(execution)).isEqualTo(Value.of(2399));
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {ONE_SCAN, SELF_JOIN})
  void passesOnTheFailureOfAScan(String sql) {
    HdException damage = new HdException(ErrorCode.DAMAGED_FILE, "A segment is damaged");
    proxy.beforeReading(
        _ -> {
          throw damage;
        });
    assertThatThrownBy(() -> drain(sql, lifecycle)).isSameAs(damage);
  }

  @Test
  void stopsWhenItsLifecycleEnds() {
    proxy.beforeReading(_ -> Thread.startVirtualThread(lifecycle::cancel));
    assertThatThrownBy(
            () ->
                drain(
                    "SELECT max(id + range) FROM threats t(a, b, id), range(1000000000000000)",
                    lifecycle))
        .hasMessageContaining("cancelled");
  }

  @Test
  void canBeClosedBeforeItsLastRow() {
    try (SqlEngine.Execution execution =
        execute("SELECT id, range FROM flows, range(1000000000000)", lifecycle)) {
      assertThat(execution.next()).isNotNull();
    }
  }

  @Test
  void keepsConcurrentQueriesApart() throws Exception {
    List<Callable<Value>> tasks = new ArrayList<>();
    for (int i = 0; i < 40; i++) {
      String sql = "SELECT len(list(id)) FROM flows WHERE id < " + i + " OR id = 2000";
      tasks.add(() -> drain(sql, new QueryLifecycle()));
    }
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      List<Future<Value>> answers = threads.invokeAll(tasks);
      for (int i = 0; i < answers.size(); i++) {
        assertThat(answers.get(i).get()).isEqualTo(Value.of(i + 1));
      }
    }
  }

  private Value drain(String sql, QueryLifecycle own) {
    try (SqlEngine.Execution execution = execute(sql, own)) {
      return firstValue(execution);
    }
  }

  private static Value firstValue(RowStream rows) {
    return Columns.value(rows.next().column(0), Kind.WHOLE, 0);
  }

  private SqlEngine.Execution execute(String sql, QueryLifecycle own) {
    return engine().execute(request(sql), List.of(), query(own), own);
  }

  private Query query(QueryLifecycle own) {
    return new Caller(proxy, proxy.results)
        .beginQuery(Identity.LOCAL, new QueryContext(own, 1 << 26, true));
  }

  private SqlEngine.Request request(String sql) {
    return new SqlEngine.Request(
        sql,
        proxy.datasets(Identity.LOCAL),
        ZoneOffset.UTC,
        TestService.NOW,
        true,
        new NoSettings());
  }

  private static final class NoSettings implements SessionState {
    @Override
    public int number() {
      return 1;
    }

    @Override
    public String user() {
      return Identity.LOCAL.user();
    }

    @Override
    public Map<String, String> settings() {
      return Map.of();
    }

    @Override
    public String set(String name, String value, boolean local) {
      throw SessionState.noSetting(name);
    }
  }
}
