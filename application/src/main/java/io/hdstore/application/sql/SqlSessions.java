package io.hdstore.application.sql;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.gather.FilterCheck;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.schema.Schema;
import java.time.Clock;
import java.util.List;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicInteger;

/** Answers SQL over the proxy's datasets. */
public final class SqlSessions implements SqlService {
  private final Queries queries;
  private final SqlSettings settings;
  private final AtomicInteger lastNumber = new AtomicInteger();

  /**
   * @param timer runs time-outs; it should drop cancelled tasks, as nearly all of them are
   */
  public SqlSessions(
      Proxy proxy,
      ResultListener results,
      SqlEngine engine,
      SqlSettings settings,
      Clock clock,
      ScheduledExecutorService timer) {
    this(new Proxied(proxy, new Caller(proxy, results)), engine, settings, clock, timer);
  }

  public SqlSessions(
      QuerySource source,
      SqlEngine engine,
      SqlSettings settings,
      Clock clock,
      ScheduledExecutorService timer) {
    this.queries = new Queries(source, engine, settings, clock, timer);
    this.settings = settings;
  }

  @Override
  public SqlSession openSession(Identity identity) {
    int number = lastNumber.updateAndGet(last -> last % Integer.MAX_VALUE + 1);
    return new Session(queries, identity, new SessionVariables(settings, identity, number));
  }

  private record Proxied(Proxy proxy, Caller caller) implements QuerySource {
    @Override
    public List<Schema> datasets(Identity identity) {
      return proxy.datasets(identity);
    }

    @Override
    public Query beginQuery(Identity identity, QueryContext context) {
      return caller.beginQuery(identity, context);
    }

    @Override
    public Query beginQuery(Identity identity, QueryContext context, Hold hold) {
      return caller.beginQuery(identity, context, new FilterCheck(), hold);
    }
  }
}
