package io.hdstore.application.sql;

import io.hdstore.application.dispatch.ResultListener;
import io.hdstore.application.gather.Caller;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.proxy.Proxy;
import java.time.Clock;
import java.util.concurrent.ScheduledExecutorService;

/** Answers SQL over the proxy's datasets. */
public final class SqlSessions implements SqlService {
  private final Queries queries;
  private final SqlSettings settings;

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
    this.queries = new Queries(proxy, new Caller(proxy, results), engine, settings, clock, timer);
    this.settings = settings;
  }

  @Override
  public SqlSession openSession(Identity identity) {
    return new Session(queries, identity, new SessionVariables(settings, identity));
  }
}
