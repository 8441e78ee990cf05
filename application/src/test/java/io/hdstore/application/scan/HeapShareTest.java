package io.hdstore.application.scan;

import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.value.Kind;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** A claim of a query that has ended throws exactly where a running one would wait. */
class HeapShareTest {
  private static final long MANY = Long.MAX_VALUE;

  private long now;
  private final HeapShare heap = new HeapShare(2 << 20, () -> now);
  private final QueryLifecycle first = new QueryLifecycle();
  private final HeapShare.Claim one = claim(MANY, first);
  private final HeapShare.Claim other = claim(MANY, new QueryLifecycle());

  @BeforeEach
  void fill() {
    one.resume();
    other.resume();
  }

  @Test
  void aLargeScanWaitsUntilAnotherHasEndedAndASmallOneNever() {
    assertWaits();
    assertRuns(10);

    first.cancel();
    assertRuns(MANY);
  }

  @Test
  void neitherAStatementsOwnScansNorStalledReadersHoldAScanUp() {
    HeapShare.Claim second = claim(MANY, first);
    second.resume();
    second.release();

    one.pause();
    other.pause();
    assertWaits();
    now += HeapShare.STALL_NANOS;
    assertRuns(MANY);
  }

  @Test
  void aFewScansBeginOnTrialAndWaitOnlyOnceTheyGrow() {
    long capacity = 6 * HeapShare.TRIAL_BYTES;
    HeapShare large = new HeapShare(capacity, () -> now);
    Function<QueryLifecycle, HeapShare.Claim> whole =
        query -> large.claim(MANY, List.of(Kind.BYTES), new QueryContext(query, capacity, true));
    HeapShare.Claim holder = whole.apply(new QueryLifecycle());
    holder.resume();
    holder.grow();

    QueryLifecycle search = new QueryLifecycle();
    HeapShare.Claim onTrial = whole.apply(search);
    onTrial.resume();
    whole.apply(new QueryLifecycle()).resume();
    assertThatThrownBy(whole.apply(ended())::resume).hasMessageContaining("cancelled");
    search.cancel();
    assertThatThrownBy(onTrial::grow).hasMessageContaining("cancelled");
    assertThatCode(whole.apply(ended())::resume).doesNotThrowAnyException();
  }

  private void assertWaits() {
    assertThatThrownBy(claim(MANY, ended())::resume).hasMessageContaining("cancelled");
  }

  private void assertRuns(long rows) {
    assertThatCode(claim(rows, ended())::resume).doesNotThrowAnyException();
  }

  private static QueryLifecycle ended() {
    QueryLifecycle lifecycle = new QueryLifecycle();
    lifecycle.cancel();
    return lifecycle;
  }

  private HeapShare.Claim claim(long rows, QueryLifecycle lifecycle) {
    return heap.claim(rows, List.of(Kind.BYTES), new QueryContext(lifecycle, 1 << 20, true));
  }
}
