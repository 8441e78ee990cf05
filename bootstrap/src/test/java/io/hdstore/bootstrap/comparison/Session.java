package io.hdstore.bootstrap.comparison;

import io.hdstore.application.proxy.Identity;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.SqlService;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.domain.column.Column;
import io.hdstore.domain.column.Columns;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.domain.value.Kind;
import io.hdstore.domain.value.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Set;

/** A session of hdstore with some settings, which adds up what its scans did. */
final class Session implements AutoCloseable {
  private static final Set<ErrorCode> STATEMENT_ERRORS =
      Set.of(ErrorCode.INVALID_STATEMENT, ErrorCode.EVALUATION_FAILED);

  private final String name;
  private final SqlSession session;
  private ScanStats stats = ScanStats.NONE;

  Session(SqlService service, String setting) {
    name = setting;
    session = service.openSession(Identity.LOCAL);
    set(setting);
  }

  String name() {
    return name;
  }

  ScanStats stats() {
    return stats;
  }

  void set(String setting) {
    session.execute("SET " + setting, List.of(), new QueryLifecycle()).close();
  }

  Outcome ask(Sql sql) {
    try (Result result = session.execute(sql.ours(), List.of(), new QueryLifecycle())) {
      List<SqlType.Name> types =
          result.columns().stream().map(column -> column.type().name()).toList();
      List<List<Object>> table = new ArrayList<>();
      for (Rows rows = result.next(); rows != null; rows = result.next()) {
        for (int row = 0; row < rows.size(); row++) {
          List<Object> cells = new ArrayList<>();
          for (SqlType.Name type : types) {
            cells.add(cell(type, rows.column(cells.size()), row));
          }
          table.add(cells);
        }
      }
      stats = stats.plus(result.stats());
      return new Outcome.Table(types, table);
    } catch (HdException e) {
      return new Outcome.Failure(e.getMessage(), !STATEMENT_ERRORS.contains(e.code()));
    } catch (RuntimeException e) {
      return new Outcome.Failure(
          e + " at " + Arrays.stream(e.getStackTrace()).limit(3).toList(), true);
    }
  }

  @Override
  public void close() {
    session.close();
  }

  private static Object cell(SqlType.Name type, Column column, int row) {
    return switch (Columns.value(
        column, type == SqlType.Name.ADDRESS ? Kind.ADDRESS : Kind.WHOLE, row)) {
      case null -> null;
      case Value.Real real -> real.value();
      case Value.Address address -> Literals.number(address).toString();
      case Value.Bytes bytes when type == SqlType.Name.BYTES ->
          HexFormat.of().formatHex(bytes.bytes());
      case Value value -> value.toString();
    };
  }
}
