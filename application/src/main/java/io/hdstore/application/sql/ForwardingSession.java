package io.hdstore.application.sql;

import io.hdstore.application.sql.SqlSession.Description;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Passes every call on, for a subclass that watches some of them. */
public abstract class ForwardingSession implements SqlSession {
  private final SqlSession session;

  protected ForwardingSession(SqlSession session) {
    this.session = session;
  }

  @Override
  public List<String> split(String script) {
    return session.split(script);
  }

  @Override
  public Description describe(String statement, List<@Nullable SqlType> parameterTypes) {
    return session.describe(statement, parameterTypes);
  }

  @Override
  public Result execute(String statement, List<Parameter> parameters, QueryLifecycle lifecycle) {
    return session.execute(statement, parameters, lifecycle);
  }

  @Override
  public void guard(ScanGuard guard) {
    session.guard(guard);
  }

  @Override
  public int number() {
    return session.number();
  }

  @Override
  public ZoneId timeZone() {
    return session.timeZone();
  }

  @Override
  public void close() {
    session.close();
  }
}
