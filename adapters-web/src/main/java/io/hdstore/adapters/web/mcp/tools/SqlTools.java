package io.hdstore.adapters.web.mcp.tools;

import static java.util.Objects.requireNonNull;

import io.hdstore.application.bounded.ReadBounds;
import io.hdstore.application.sql.Result;
import io.hdstore.application.sql.ResultColumn;
import io.hdstore.application.sql.SqlSession;
import io.hdstore.application.traffic.Window;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import io.hdstore.interchange.text.ValueText;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The tools that take a statement. */
final class SqlTools {
  private static final int DEFAULT_ROWS = 100;

  private final SqlSession session;
  private final Arguments arguments;
  private final QueryLifecycle lifecycle;
  private final Window window;
  private final ReadBounds bounds;

  SqlTools(SqlSession session, Arguments arguments, QueryLifecycle lifecycle) {
    this.session = session;
    this.arguments = arguments;
    this.lifecycle = lifecycle;
    ReadBounds.Rule otherwise =
        arguments.allowsFullScan() ? ReadBounds.Rule.NEVER : ReadBounds.Rule.BY_DEFAULT;
    window = arguments.window();
    bounds =
        new ReadBounds(
            window,
            arguments.namesWindow() ? ReadBounds.Rule.ALWAYS : otherwise,
            dataset -> arguments.allowsFullScan() ? null : refusal(dataset));
    session.guard(bounds);
  }

  Table query() {
    Table table = new Table(arguments.number("max_rows", DEFAULT_ROWS));
    try (Result result = session.execute(statement(), List.of(), lifecycle.child())) {
      List<ResultColumn> columns = result.columns();
      columns.forEach(column -> table.column(column.name(), ValueText.typeName(column.type())));
      Rows rows = result.next();
      while (rows != null && table.add(columns, rows)) {
        rows = result.next();
      }
      return end(table, result);
    }
  }

  Table estimate() {
    String statement = statement();
    // After EXPLAIN a text that begins with ANALYZE would run. By itself it is refused.
    session.describe(statement, List.of());
    try (Result result = session.execute("EXPLAIN " + statement, List.of(), lifecycle.child())) {
      Table table =
          new Table(Table.MAX_ROWS)
              .column("dataset", "text")
              .column("blocks", "bigint")
              .column("blocks_to_read", "bigint")
              .column("rows_to_read", "bigint")
              .column("full_scan", "boolean")
              .with("plan", lines(result));
      for (ReadBounds.Cost cost : bounds.costs()) {
        table.add(
            Arrays.<@Nullable Object>asList(
                cost.dataset().id(),
                cost.isHidden() ? null : cost.pruned().blocks(),
                cost.isHidden() ? null : cost.blocksLeft(),
                cost.isHidden() ? null : cost.rows(),
                cost.isFullScan()));
      }
      return end(table, result);
    }
  }

  private String statement() {
    List<String> statements = session.split(arguments.text("sql"));
    if (statements.size() != 1) {
      throw new HdException(ErrorCode.INVALID_STATEMENT, "Send exactly one statement");
    }
    return statements.getFirst();
  }

  private Table end(Table table, Result result) {
    if (!bounds.narrowed().isEmpty()) {
      table.window(window, !arguments.namesWindow(), bounds.narrowed());
    }
    bounds.readInFull().forEach(table::fullScan);
    return table.ending(result.notices(), result.stats());
  }

  private static List<String> lines(Result plan) {
    List<String> lines = new ArrayList<>();
    for (Rows rows = plan.next(); rows != null; rows = plan.next()) {
      for (int row = 0; row < rows.size(); row++) {
        SqlType type = plan.columns().getFirst().type();
        lines.add(requireNonNull(ValueText.of(type, rows.column(0), row, ZoneOffset.UTC)));
      }
    }
    return lines;
  }

  private static HdException refusal(Schema dataset) {
    return new HdException(
        ErrorCode.LIMIT_EXCEEDED,
        ("The statement needs a full scan of %s, since no lower bound on %s narrows it. Compare"
                + " that field itself with a value%s. Or check the cost with estimate_query, and"
                + " acknowledge it with allow_full_scan: true")
            .formatted(
                dataset.id(),
                dataset.batchField().name(),
                dataset.timeField() == null ? "" : ", or pass from and to"));
  }
}
