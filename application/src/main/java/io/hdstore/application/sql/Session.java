package io.hdstore.application.sql;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.SqlSession.Description;
import io.hdstore.application.sql.SqlSession.Parameter;
import io.hdstore.domain.flow.FlowDatasets;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import java.time.ZoneId;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers session commands itself, and hands queries on. */
final class Session implements SqlSession {
  private static final List<ResultColumn> PLAN_COLUMNS = TextResult.columnsNamed("QUERY PLAN");

  private final Queries queries;
  private final Identity identity;
  private final SessionVariables variables;
  private final Set<QueryResult> open = ConcurrentHashMap.newKeySet();

  Session(Queries queries, Identity identity, SessionVariables variables) {
    this.queries = queries;
    this.identity = identity;
    this.variables = variables;
  }

  @Override
  public List<String> split(String script) {
    return Lexer.split(script);
  }

  @Override
  public Description describe(String statement, List<@Nullable SqlType> parameterTypes) {
    return switch (command(statement)) {
      case Command.Select(String text) ->
          queries.describe(text, parameterTypes, identity, variables);
      case Command.Explain explain ->
          new Description(describe(explain.text(), parameterTypes).parameters(), PLAN_COLUMNS);
      case Command.Show(String name) -> new Description(List.of(), show(name).columns());
      case Command.Assign _,
          Command.ResetAll _,
          Command.Acknowledge _,
          Command.Begin _,
          Command.End _,
          Command.Savepoint _,
          Command.Release _,
          Command.RollbackTo _ ->
          new Description(List.of(), List.of());
    };
  }

  @Override
  public Result execute(String statement, List<Parameter> parameters, QueryLifecycle lifecycle) {
    try {
      lifecycle.checkRunning();
      Result result = run(command(statement), parameters, lifecycle);
      if (result instanceof QueryResult running) {
        open.removeIf(QueryResult::isClosed);
        open.add(running);
        lifecycle.onEnd(running::closeUnlessReading);
      } else {
        lifecycle.complete();
      }
      return result;
    } catch (RuntimeException | OutOfMemoryError | StackOverflowError failure) {
      throw QueryResult.fail(lifecycle, failure);
    }
  }

  @Override
  public void guard(ScanGuard guard) {
    variables.guard(guard);
  }

  @Override
  public int number() {
    return variables.number();
  }

  @Override
  public ZoneId timeZone() {
    return variables.zone();
  }

  @Override
  public void close() {
    open.forEach(QueryResult::close);
    open.clear();
  }

  /** {@code SHOW} of a dataset describes it. */
  private Command command(String statement) {
    Command command = Command.of(statement);
    if (command instanceof Command.Show(String name)
        && !name.equalsIgnoreCase("tables")
        && Variable.named(name).isEmpty()
        && datasetIds().anyMatch(name::equalsIgnoreCase)) {
      return new Command.Select("DESCRIBE " + Quote.name(name));
    }
    return command;
  }

  private Result run(Command command, List<Parameter> parameters, QueryLifecycle lifecycle) {
    return switch (command) {
      case Command.Select(String text) ->
          queries.start(text, parameters, identity, variables, lifecycle, Queries.Purpose.ROWS);
      case Command.Explain(String text, boolean analyze) -> {
        Queries.Purpose purpose = analyze ? Queries.Purpose.PLAN_AND_ROWS : Queries.Purpose.PLAN;
        try (QueryResult result =
            queries.start(text, parameters, identity, variables, lifecycle, purpose)) {
          List<List<String>> lines = result.explain(analyze).stream().map(List::of).toList();
          variables.guard().explained(result.scans());
          yield new TextResult("EXPLAIN", PLAN_COLUMNS, lines, result.notices(), result.stats());
        }
      }
      case Command.Assign assign -> {
        variables.change(Variable.require(assign.name()), assign.value(), assign.local());
        yield TextResult.done(assign.tag());
      }
      case Command.ResetAll(String tag) -> {
        variables.resetAll();
        yield TextResult.done(tag);
      }
      case Command.Begin(String tag) -> {
        variables.begin();
        yield TextResult.done(tag);
      }
      case Command.End(boolean commit, boolean chain) -> {
        variables.end(commit);
        if (chain) {
          variables.begin();
        }
        yield TextResult.done(commit ? "COMMIT" : "ROLLBACK");
      }
      case Command.Savepoint(String name) -> {
        variables.save(name);
        yield TextResult.done("SAVEPOINT");
      }
      case Command.Release(String savepoint) -> {
        variables.release(savepoint);
        yield TextResult.done("RELEASE");
      }
      case Command.RollbackTo(String savepoint) -> {
        variables.returnTo(savepoint);
        yield TextResult.done("ROLLBACK");
      }
      case Command.Show(String name) -> show(name);
      case Command.Acknowledge(String tag) -> TextResult.done(tag);
    };
  }

  private Result show(String name) {
    if (name.equalsIgnoreCase("tables")) {
      return TextResult.shown(datasetIds().sorted().map(List::of).toList(), "name");
    }
    if (name.equalsIgnoreCase("all")) {
      return TextResult.shown(
          Stream.of(Variable.values())
              .map(each -> List.of(each.label(), variables.get(each)))
              .toList(),
          "name",
          "setting");
    }
    Variable variable = Variable.require(name);
    return TextResult.shown(List.of(List.of(variables.get(variable))), variable.label());
  }

  private Stream<String> datasetIds() {
    return FlowDatasets.withView(queries.source().datasets(identity)).stream().map(Schema::id);
  }
}
