package io.hdstore.adapters.web.health;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.ForwardingSession;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Times statements by their ending, and counts what their scans did with blocks. */
final class MeteredSql implements SqlService {
  private static final Duration[] BUCKETS =
      LongStream.of(1, 3, 10, 30, 100, 300, 1_000, 3_000, 10_000, 30_000, 100_000)
          .mapToObj(Duration::ofMillis)
          .toArray(Duration[]::new);

  private final SqlService sql;
  private final Map<QueryLifecycle.State, Timer> timers = new EnumMap<>(QueryLifecycle.State.class);
  private final Map<Counter, ToLongFunction<ScanStats>> counters = new HashMap<>();

  MeteredSql(SqlService sql, MeterRegistry registry) {
    this.sql = sql;
    for (QueryLifecycle.State ending : QueryLifecycle.State.values()) {
      if (ending != QueryLifecycle.State.RUNNING) {
        timers.put(
            ending,
            Timer.builder("hdstore.query")
                .description("Statements through any door, by how they ended")
                .tag("outcome", ending.name().toLowerCase(Locale.ROOT))
                .serviceLevelObjectives(BUCKETS)
                .register(registry));
      }
    }
    String skipped = "hdstore.blocks.skipped";
    counters.put(registry.counter(skipped, "by", "window"), ScanStats::skippedByWindow);
    counters.put(registry.counter(skipped, "by", "bounds"), ScanStats::skippedByBounds);
    counters.put(registry.counter(skipped, "by", "values"), ScanStats::skippedByValues);
    counters.put(registry.counter(skipped, "by", "bloom"), ScanStats::skippedByBloom);
    counters.put(registry.counter(skipped, "by", "limit"), ScanStats::skippedByLimit);
    counters.put(registry.counter("hdstore.blocks.summarized"), ScanStats::summarized);
    counters.put(registry.counter("hdstore.blocks.scanned"), ScanStats::scanned);
    counters.put(registry.counter("hdstore.rows.scanned"), ScanStats::rowsScanned);
  }

  @Override
  public SqlSession openSession(Identity identity) {
    return new Session(sql.openSession(identity));
  }

  private final class Session extends ForwardingSession {
    Session(SqlSession session) {
      super(session);
    }

    @Override
    public Result execute(String statement, List<Parameter> parameters, QueryLifecycle lifecycle) {
      Timer.Sample sample = Timer.start();
      lifecycle.onEnd(() -> sample.stop(Objects.requireNonNull(timers.get(lifecycle.state()))));
      return new CountedResult(super.execute(statement, parameters, lifecycle));
    }
  }

  private final class CountedResult implements Result {
    private final Result result;
    private final AtomicBoolean closed = new AtomicBoolean();

    CountedResult(Result result) {
      this.result = result;
    }

    @Override
    public void close() {
      result.close();
      if (closed.compareAndSet(false, true)) {
        ScanStats stats = result.stats();
        counters.forEach((counter, part) -> counter.increment((double) part.applyAsLong(stats)));
      }
    }

    @Override
    public @Nullable Rows next() {
      return result.next();
    }

    @Override
    public String command() {
      return result.command();
    }

    @Override
    public List<ResultColumn> columns() {
      return result.columns();
    }

    @Override
    public List<String> notices() {
      return result.notices();
    }

    @Override
    public ScanStats stats() {
      return result.stats();
    }
  }
}
