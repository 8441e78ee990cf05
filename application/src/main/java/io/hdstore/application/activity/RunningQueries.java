package io.hdstore.application.activity;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.ForwardingSession;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.query.QueryLifecycle;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Lists and cancels this process's running statements: a user's own, or all for the folder's owner.
 */
public final class RunningQueries {
  private final Map<Long, Entry> running = new ConcurrentHashMap<>();
  private final AtomicLong lastId = new AtomicLong();
  private final Clock clock;

  private record Entry(
      long id,
      Identity identity,
      String door,
      String statement,
      Instant started,
      QueryLifecycle lifecycle) {
    boolean isVisibleTo(Identity viewer) {
      return viewer.equals(Identity.LOCAL) || viewer.user().equals(identity.user());
    }

    RunningQuery at(Instant now) {
      return new RunningQuery(
          id, identity, door, statement, started, Duration.between(started, now));
    }
  }

  public RunningQueries(Clock clock) {
    this.clock = clock;
  }

  /** The service for one door, whose statements are listed under its name. */
  public SqlService through(String door, SqlService sql) {
    return identity -> new WatchedSession(sql.openSession(identity), identity, door);
  }

  public long statementsBegun() {
    return lastId.get();
  }

  /** A statement runs until its last row has been read. */
  public boolean anyRuns() {
    return !running.isEmpty();
  }

  /** The oldest comes first. */
  public List<RunningQuery> list(Identity viewer) {
    List<Entry> visible =
        running.values().stream()
            .filter(entry -> entry.isVisibleTo(viewer))
            .sorted(Comparator.comparingLong(Entry::id))
            .toList();
    Instant now = clock.instant();
    return visible.stream().map(entry -> entry.at(now)).toList();
  }

  /** Returns false if the viewer sees no such statement. */
  public boolean cancel(Identity viewer, long id) {
    Entry entry = running.get(id);
    if (entry == null || !entry.isVisibleTo(viewer)) {
      return false;
    }
    entry.lifecycle.cancel();
    return true;
  }

  private final class WatchedSession extends ForwardingSession {
    private final Identity identity;
    private final String door;

    WatchedSession(SqlSession session, Identity identity, String door) {
      super(session);
      this.identity = identity;
      this.door = door;
    }

    @Override
    public Result execute(String statement, List<Parameter> parameters, QueryLifecycle lifecycle) {
      long id = lastId.incrementAndGet();
      running.put(id, new Entry(id, identity, door, statement, clock.instant(), lifecycle));
      lifecycle.onEnd(() -> running.remove(id));
      return super.execute(statement, parameters, lifecycle);
    }
  }
}
