package io.hdstore.contract;

import static org.assertj.core.api.Assertions.assertThat;

import io.hdstore.application.scan.Query;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.Duration;
import org.junit.jupiter.api.Test;

/** What every controller does: all that a node does, and it closes queries that have ended. */
public abstract class ControllerContract extends StorageNodeContract {
  /** How many snapshots the nodes behind the controller hold. */
  protected abstract int openSnapshots();

  @Test
  void aTimeOutStopsTheScanAndFreesTheSnapshotWithoutTheCaller() {
    write(Events.SCHEMA, Events.rows(1, 3));
    QueryLifecycle lifecycle = new QueryLifecycle();
    RowStream stream = begin(lifecycle).prepare(ALL).open();
    assertThat(openSnapshots()).isOne();
    lifecycle.timeOut(Duration.ofSeconds(1));
    assertThat(openSnapshots()).isZero();
    Events.assertFails(ErrorCode.QUERY_TIMEOUT, stream::next);
  }

  @Test
  void aQueryThatWasCancelledBeforeItBeganHoldsNothing() {
    write(Events.SCHEMA, Events.rows(1, 3));
    QueryLifecycle lifecycle = new QueryLifecycle();
    lifecycle.cancel();
    Query query = begin(lifecycle);
    assertThat(openSnapshots()).isZero();
    Events.assertFails(ErrorCode.QUERY_CANCELLED, () -> query.prepare(ALL));
  }
}
