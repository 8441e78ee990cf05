package io.hdstore.application.traffic;

import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.sql.SqlSettings;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.Function;

/** Runs a request's statements in its SQL session, and keeps their notices and figures. */
final class Runner implements AutoCloseable {
  private final SqlSession session;
  private final QueryLifecycle request;
  private final Traffic.KeyWriter keys;
  private final Set<String> notices = new LinkedHashSet<>();
  private ScanStats stats = ScanStats.NONE;

  Runner(SqlSession session, QueryLifecycle request, Traffic.KeyWriter keys) {
    this.session = session;
    this.request = request;
    this.keys = keys;
  }

  <T> List<T> run(
      String statement, List<SqlSession.Parameter> parameters, Function<Row, T> reader) {
    List<T> answer = new ArrayList<>();
    read(
        statement,
        parameters,
        (columns, rows) -> {
          List<SqlType> types = columns.stream().map(ResultColumn::type).toList();
          for (int row = 0; row < rows.size(); row++) {
            answer.add(reader.apply(new Row(types, rows, row, keys)));
          }
        });
    return answer;
  }

  void read(
      String statement,
      List<SqlSession.Parameter> parameters,
      BiConsumer<List<ResultColumn>, Rows> reader) {
    try (Result result = session.execute(statement, parameters, request.child())) {
      requireWhole(result);
      for (Rows rows = result.next(); rows != null; rows = result.next()) {
        reader.accept(result.columns(), rows);
      }
      notices.addAll(result.notices());
      stats = stats.plus(result.stats());
    } catch (HdException failure) {
      if (failure.code() == ErrorCode.QUERY_CANCELLED
          || failure.code() == ErrorCode.QUERY_TIMEOUT) {
        // Whoever stopped one statement does not want the request's next one either.
        request.fail(failure);
      }
      throw failure;
    }
  }

  List<String> notices() {
    return List.copyOf(notices);
  }

  ScanStats stats() {
    return stats;
  }

  @Override
  public void close() {
    session.close();
  }

  /** The rows that the operator's cap leaves out would pass for buckets with no traffic. */
  private static void requireWhole(Result result) {
    for (String notice : result.notices()) {
      if (notice.contains(SqlSettings.MAX_ROWS_SETTING)) {
        throw new HdException(ErrorCode.LIMIT_EXCEEDED, notice);
      }
    }
  }
}
