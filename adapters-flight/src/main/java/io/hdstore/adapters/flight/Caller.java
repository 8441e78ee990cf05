package io.hdstore.adapters.flight;

import io.grpc.Context;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.query.QueryLifecycle;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One user on one connection, with the session that keeps what {@code SET} has changed. */
final class Caller {
  private static final Context.Key<Caller> CURRENT = Context.key("caller");

  private final Identity identity;
  private final SqlService sql;
  private final Set<QueryLifecycle> running = ConcurrentHashMap.newKeySet();
  private @Nullable SqlSession session;
  private volatile boolean gone;

  Caller(Identity identity, SqlService sql) {
    this.identity = identity;
    this.sql = sql;
  }

  /** Whoever made the call that this thread works for. */
  static Caller current() {
    return Objects.requireNonNull(CURRENT.get());
  }

  Context context() {
    return Context.current().withValue(CURRENT, this);
  }

  Identity identity() {
    return identity;
  }

  /** Calls may overlap and a session serves one thread, so they take turns to begin. */
  synchronized <T> T inSession(Function<SqlSession, T> work) {
    if (session == null) {
      session = sql.openSession(identity);
    }
    return work.apply(session);
  }

  /** A lifecycle that is cancelled if the connection closes. */
  QueryLifecycle newLifecycle() {
    QueryLifecycle lifecycle = new QueryLifecycle();
    running.add(lifecycle);
    lifecycle.onEnd(() -> running.remove(lifecycle));
    if (gone) {
      lifecycle.cancel();
    }
    return lifecycle;
  }

  /**
   * Stops the queries at once. Closing their results may wait, which the network's thread must not.
   */
  void leave() {
    gone = true;
    running.forEach(QueryLifecycle::cancel);
    Thread.startVirtualThread(this::closeSession);
  }

  private synchronized void closeSession() {
    if (session != null) {
      session.close();
    }
  }
}
