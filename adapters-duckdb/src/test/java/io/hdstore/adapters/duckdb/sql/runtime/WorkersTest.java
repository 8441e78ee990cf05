package io.hdstore.adapters.duckdb.sql.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.application.sql.ResultColumn;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class WorkersTest {
  private static final Workers ONE = new Workers(1, Duration.ZERO);

  @Test
  void aResultThatNobodyReadsGivesUpItsWorkerToAStatementThatWaits() {
    QueryLifecycle unread = new QueryLifecycle();
    WorkerRun stalled = start("FROM range(10000000)", List.of(), unread);
    unread.onEnd(stalled::close);
    assertThat(stalled.next(unread)).isNotNull();

    QueryLifecycle lifecycle = new QueryLifecycle();
    try (WorkerRun other = start("FROM range(3)", List.of(), lifecycle)) {
      assertThat(other.next(lifecycle).size()).isEqualTo(3);
    }
    assertThatThrownBy(unread::checkRunning).hasMessageContaining("left unread");
  }

  @Test
  void aCancelledStatementEndsWithTheCancelAndTheNextOneRuns() {
    QueryLifecycle cancelled = new QueryLifecycle();
    try (WorkerRun run = start("FROM hd_feed(0)", List.of(new Cancelling(cancelled)), cancelled)) {
      assertThatThrownBy(() -> run.next(cancelled)).hasMessageContaining("cancel");
    }
    QueryLifecycle lifecycle = new QueryLifecycle();
    try (WorkerRun next = start("FROM range(3)", List.of(), lifecycle)) {
      assertThat(next.next(lifecycle).size()).isEqualTo(3);
    }
  }

  private static WorkerRun start(String sql, List<Feed> feeds, QueryLifecycle lifecycle) {
    WorkerRun run = new WorkerRun(ONE, 64 << 20, null, lifecycle);
    run.prepare(sql, feeds, ZoneOffset.UTC);
    return run;
  }

  /** It ends as if it were whole, which must not pass for an answer. */
  private record Cancelling(QueryLifecycle lifecycle) implements Feed {
    @Override
    public List<ResultColumn> columns() {
      return List.of(new ResultColumn("n", SqlType.of(SqlType.Name.BIGINT)));
    }

    @Override
    public long rowBound() {
      return 1;
    }

    @Override
    public RowStream open(List<Integer> wanted) {
      lifecycle.cancel();
      return RowStream.of(() -> null, () -> {});
    }
  }
}
