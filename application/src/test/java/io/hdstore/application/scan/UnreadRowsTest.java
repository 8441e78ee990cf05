package io.hdstore.application.scan;

import static io.hdstore.application.scan.Sample.HOST;
import static io.hdstore.application.scan.Sample.HUGE;
import static io.hdstore.application.scan.Sample.SCHEMA;
import static io.hdstore.application.scan.Sample.TIME;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.Measure;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The room is so small that one reader's unread rows fill it. */
@Timeout(30)
class UnreadRowsTest {
  private static final Sample SAMPLE = new Sample(1, 24_000, 300, 11_000);
  private static final Scan RECORDS =
      Scan.of(SCHEMA, Expression.TRUE, new Scan.Projection(List.of(TIME, HUGE, HOST)));
  private static final Scan GROUPS =
      Scan.of(
          SCHEMA,
          Expression.TRUE,
          new Scan.Aggregation(
              List.of(Expression.of(HUGE), Expression.of(HOST)), List.of(Measure.COUNT_ROWS)));

  private long now;
  private long tick;
  private final Scanner scanner = new Scanner(Runnable::run, 1, () -> now += tick, 50_000);
  private final QueryLifecycle first = new QueryLifecycle();

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aStalledReaderGivesWayAndGetsAnErrorInPlaceOfAShortResult(boolean groups) {
    RowStream stalled = open(groups ? GROUPS : RECORDS, first);
    assertThat(stalled.next()).isNotNull();
    now += Backlogs.STALL_NANOS;

    assertThat(readAll(open(RECORDS, new QueryLifecycle()))).isEqualTo(SAMPLE.records.size());
    assertThat(first.state()).isEqualTo(QueryLifecycle.State.FAILED);
    assertThatThrownBy(stalled::next).hasMessageContaining("left unread");
  }

  @Test
  void aScanWaitsForAReaderThatHasNotStalledYet() {
    assertThat(open(RECORDS, first).next()).isNotNull();
    tick = Backlogs.STALL_NANOS / 5;

    assertThat(open(RECORDS, new QueryLifecycle()).next()).isNotNull();
    assertThat(first.state()).isEqualTo(QueryLifecycle.State.FAILED);
  }

  @Test
  void aStalledReaderKeepsItsRowsWhileNoLargeScanNeedsTheRoom() {
    RowStream stalled = open(RECORDS, first);
    long taken = stalled.next().size();
    now += Backlogs.STALL_NANOS;

    Scan few = new Scan(SCHEMA, Expression.TRUE, RECORDS.output(), List.of(), 20);
    assertThat(readAll(open(few, new QueryLifecycle()))).isEqualTo(20);
    assertThat(taken + readAll(stalled)).isEqualTo(SAMPLE.records.size());
  }

  @Test
  void theRoomComesBackWhenAQueryEnds() {
    assertThat(open(RECORDS, first).next()).isNotNull();
    first.cancel();

    assertThat(readAll(open(RECORDS, new QueryLifecycle()))).isEqualTo(SAMPLE.records.size());
  }

  private RowStream open(Scan scan, QueryLifecycle lifecycle) {
    return scanner.prepare(scan, SAMPLE.blocks, new QueryContext(lifecycle, 1L << 28, true)).open();
  }

  private static long readAll(RowStream stream) {
    long count = 0;
    for (Rows rows; (rows = stream.next()) != null; ) {
      count += rows.size();
    }
    return count;
  }
}
