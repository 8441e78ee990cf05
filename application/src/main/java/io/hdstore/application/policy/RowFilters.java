package io.hdstore.application.policy;

import io.hdstore.application.scan.PreparedScan;
import io.hdstore.application.scan.Query;
import io.hdstore.application.sql.Quote;
import io.hdstore.application.sql.SessionState;
import io.hdstore.application.sql.SqlEngine;
import io.hdstore.domain.batch.Manifest;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.expression.Expression;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Field;
import io.hdstore.domain.schema.Schema;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;

/** Turns a policy's SQL condition into the filter of a scan, by the planner's own translation. */
public final class RowFilters {
  private static final int MAX_KEPT = 10_000;

  private final Supplier<SqlEngine> engine;
  private final InstantSource clock;

  /** Empty for a condition that depends on the time. */
  private final Map<Key, Optional<Expression>> steady = new ConcurrentHashMap<>();

  private record Key(String user, Schema dataset, String condition) {}

  /**
   * @param engine asked for only when there is a condition
   */
  public RowFilters(Supplier<SqlEngine> engine, InstantSource clock) {
    this.engine = engine;
    this.clock = clock;
  }

  /** Fails unless storage nodes can enforce all of the condition, whatever their data. */
  public Expression compile(String user, Schema dataset, String condition) {
    Key key = new Key(user, dataset, condition);
    Optional<Expression> known = steady.get(key);
    if (known != null) {
      return known.orElseGet(() -> translate(key, clock.instant()));
    }
    Expression filter = translate(key, clock.instant());
    if (steady.size() >= MAX_KEPT) {
      steady.clear();
    }
    steady.put(key, Optional.of(filter).filter(translate(key, Instant.EPOCH)::equals));
    return filter;
  }

  private Expression translate(Key key, Instant now) {
    Field time = key.dataset().timeField();
    // A test of the time, which is never null, keeps the look-back setting out.
    String text =
        "SELECT count(*) FROM %s WHERE (\n%s\n)%s"
            .formatted(
                Quote.name(key.dataset().id()),
                key.condition(),
                time == null ? "" : " AND " + Quote.name(time.name()) + " IS NOT NULL");
    var request =
        new SqlEngine.Request(
            text, List.of(key.dataset()), ZoneOffset.UTC, now, true, new Unconnected(key.user()));
    QueryLifecycle lifecycle = new QueryLifecycle();
    try (var plan = engine.get().plan(request, List.of(), new Unconnected(key.user()), lifecycle)) {
      List<SqlEngine.ScanReport> scans = plan.scans();
      if (!plan.isDirect()
          || scans.size() != 1
          || !scans.getFirst().remainder().isEmpty()
          || !Expression.onlyTestsFields(scans.getFirst().scan().filter())) {
        throw unenforceable();
      }
      return scans.getFirst().scan().filter();
    } finally {
      lifecycle.complete();
    }
  }

  private static HdException unenforceable() {
    return new HdException(
        ErrorCode.UNSUPPORTED_STATEMENT,
        "A row filter can only compare the dataset's own fields with constants, under AND, OR and"
            + " NOT");
  }

  /** The session and the data of a statement that is only translated. */
  private record Unconnected(String user) implements SessionState, Query, PreparedScan {
    @Override
    public int number() {
      return 0;
    }

    @Override
    public Map<String, String> settings() {
      return Map.of();
    }

    @Override
    public String set(String name, String value, boolean local) {
      throw unenforceable();
    }

    @Override
    public PreparedScan prepare(Scan scan) {
      return this;
    }

    @Override
    public Manifest manifest(Scan scan) {
      throw unenforceable();
    }

    @Override
    public long rowBound() {
      return PreparedScan.UNKNOWN_BOUND;
    }

    @Override
    public RowStream open() {
      throw unenforceable();
    }

    @Override
    public ScanStats stats() {
      return ScanStats.NONE;
    }

    @Override
    public void close() {}
  }
}
