package io.hdstore.adapters.duckdb.sql.runtime;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.hdstore.domain.query.QueryLifecycle;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class MemoryWatchTest {
  private static final String JOIN =
      "FROM range(100000000) a JOIN (SELECT hash(range) h FROM range(%d)) b ON hash(a.range %%"
          + " 1000) = h";

  @Test
  @Timeout(30)
  void ofStatementsThatAreTooLargeTogetherTheLargestFails() throws InterruptedException {
    QueryLifecycle lesser = new QueryLifecycle();
    QueryLifecycle largest = new QueryLifecycle();
    CountDownLatch ended = new CountDownLatch(1);
    largest.onEnd(ended::countDown);
    try (DuckDb pool = new DuckDb(85 << 20, 85 << 20, null);
        Cursor one = pool.prepare(JOIN.formatted(1_000_000), List.of(), ZoneOffset.UTC);
        Cursor other = pool.prepare(JOIN.formatted(1_500_000), List.of(), ZoneOffset.UTC)) {
      assertThat(one.next(lesser)).isNotNull();

      assertThatThrownBy(
              () -> {
                other.next(largest);
                ended.await();
                other.next(largest);
              })
          .hasMessageContaining("together");
      assertThat(one.next(lesser)).isNotNull();
    }
  }
}
