package io.hdstore.sdk.query;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.schema.Schema;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Some tables, and statements over them in the server's dialect. */
public final class SqlScope {
  private final SqlRunner runner;
  private final Function<Function<Run, Result>, QueryHandle> handles;
  private final Function<Run, SqlSource> source;

  SqlScope(SqlRunner runner, Runs runs, long queryId, Function<Run, SqlSource> source) {
    this(runner, start -> runs.open(queryId, TypeHints.NONE, start), source);
  }

  SqlScope(
      SqlRunner runner,
      Function<Function<Run, Result>, QueryHandle> handles,
      Function<Run, SqlSource> source) {
    this.runner = runner;
    this.handles = handles;
    this.source = source;
  }

  /**
   * @param parameters the values of {@code $1}, {@code $2} and so on
   */
  public QueryHandle sql(String statement, @Nullable Object... parameters) {
    List<SqlSession.Parameter> values = new ArrayList<>();
    for (Object parameter : parameters) {
      values.add(SqlRunner.parameter(parameter));
    }
    return handles.apply(run -> runner.execute(statement, values, source.apply(run), run));
  }

  /** Groups the rows of the only table. */
  public QueryHandle aggregate(Aggregation aggregation) {
    return handles.apply(
        run -> {
          SqlSource tables = source.apply(run);
          List<Schema> all = tables.datasets(run.connection().identity());
          if (all.size() != 1) {
            throw new HdException(
                ErrorCode.INVALID_REQUEST, "An aggregation reads one table, not " + all.size());
          }
          return runner.execute(aggregation.toSql(all.getFirst().id()), List.of(), tables, run);
        });
  }
}
