package io.hdstore.application.sql;

import io.hdstore.application.dispatch.Hold;
import io.hdstore.application.policy.ExplainedQuery;
import io.hdstore.application.proxy.Identity;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.query.QueryContext;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.SqlType;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** Gives each query its snapshot and its time-out, and starts it on the engine. */
record Queries(
    QuerySource source,
    SqlEngine engine,
    SqlSettings settings,
    Clock clock,
    ScheduledExecutorService timer) {

  enum Purpose {
    ROWS,
    PLAN,
    PLAN_AND_ROWS
  }

  SqlSession.Description describe(
      String text,
      List<@Nullable SqlType> parameterTypes,
      Identity identity,
      SessionVariables variables) {
    return engine.describe(request(text, identity, variables), parameterTypes);
  }

  QueryResult start(
      String text,
      List<SqlSession.Parameter> parameters,
      Identity identity,
      SessionVariables variables,
      QueryLifecycle lifecycle,
      Purpose purpose) {
    Duration limit = variables.timeout();
    Future<?> alarm =
        timer.schedule(() -> lifecycle.timeOut(limit), limit.toMillis(), TimeUnit.MILLISECONDS);
    lifecycle.onEnd(() -> alarm.cancel(false));

    SqlEngine.Request request = request(text, identity, variables);
    boolean summaries = variables.isOn(Variable.HD_SUMMARIES);
    var context =
        new QueryContext(lifecycle, settings.memoryBudget(), summaries, settings.weight());
    String snapshot = variables.get(Variable.HD_SNAPSHOT);
    Query begun =
        snapshot.isEmpty()
            ? source.beginQuery(identity, context)
            : source.beginQuery(identity, context, Hold.use(snapshot));
    Query query = purpose == Purpose.ROWS ? begun : new ExplainedQuery(begun);
    try {
      SqlEngine.Execution execution =
          purpose != Purpose.PLAN
              ? CappedExecution.of(
                  engine.execute(request, parameters, query, lifecycle), settings.maxRows())
              : engine.plan(request, parameters, query, lifecycle);
      return new QueryResult(execution, query, lifecycle);
    } catch (RuntimeException | Error failure) {
      query.close();
      throw failure;
    }
  }

  private SqlEngine.Request request(String text, Identity identity, SessionVariables variables) {
    return new SqlEngine.Request(
        text,
        source.datasets(identity),
        variables.zone(),
        clock.instant(),
        variables.isOn(Variable.HD_PUSHDOWN),
        variables);
  }
}
