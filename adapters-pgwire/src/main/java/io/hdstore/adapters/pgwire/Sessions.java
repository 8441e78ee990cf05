package io.hdstore.adapters.pgwire;

import io.hdstore.application.access.Throttle;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import java.security.SecureRandom;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lets clients in, up to the limit, and finds the session that a cancel request names. */
final class Sessions {
  /** What a client quotes, on another connection, to cancel its query. */
  record Key(int id, int secret) {}

  private final SqlService sql;
  private final int limit;

  private final SecureRandom random = new SecureRandom();
  private final Map<Key, RunningQuery> open = new ConcurrentHashMap<>();
  private final Throttle throttle = new Throttle(System::nanoTime);

  Sessions(SqlService sql, PostgresSettings settings) {
    this.sql = sql;
    this.limit = settings.maxConnections();
  }

  Key newKey(SqlSession session) {
    return new Key(session.number(), random.nextInt());
  }

  Throttle throttle() {
    return throttle;
  }

  synchronized void admit(Key key, RunningQuery query) {
    if (open.size() >= limit) {
      throw full();
    }
    open.put(key, query);
  }

  SqlSession open(String user) {
    return sql.openSession(new Identity(user));
  }

  void release(Key key) {
    open.remove(key);
  }

  void cancel(Key key) {
    RunningQuery query = open.get(key);
    if (query != null) {
      query.cancel();
    }
  }

  int count() {
    return open.size();
  }

  WireError full() {
    return new WireError(
        WireError.TOO_MANY_CONNECTIONS, "The server already has its most connections, " + limit);
  }
}
