package io.hdstore.application.sql;

import io.hdstore.application.scan.Query;
import io.hdstore.domain.column.RowStream;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.query.ScanStats;
import io.hdstore.domain.schema.Schema;
import io.hdstore.domain.schema.SqlType;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The port to what understands SQL: it plans a query into scans, and evaluates the rest. Many
 * threads may use it at once. Failures are {@link HdException}s.
 */
public interface SqlEngine {

  /** Binds the query without reading data. */
  SqlSession.Description describe(Request request, List<@Nullable SqlType> parameterTypes);

  /** Plans and starts the query. It stops, with the lifecycle's reason, when that ends. */
  Execution execute(
      Request request,
      List<SqlSession.Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle);

  /** Plans the query, and gives no rows. */
  Execution plan(
      Request request,
      List<SqlSession.Parameter> parameters,
      Query query,
      QueryLifecycle lifecycle);

  /**
   * One query, and all that its meaning depends on.
   *
   * @param datasets the only tables that it can name
   * @param now the value of {@code now()}
   */
  record Request(
      String text,
      List<Schema> datasets,
      ZoneId zone,
      Instant now,
      boolean pushdown,
      SessionState session) {}

  /** A query under way. It must be closed before its {@link Query}. */
  interface Execution extends RowStream {
    List<ResultColumn> columns();

    List<String> notices();

    /** What the scans have done so far. */
    ScanStats stats();

    List<ScanReport> scans();

    /** Whether the rows come straight from one scan. */
    boolean isDirect();
  }

  /**
   * @param remainder the parts of the query that concern this scan and were not pushed down
   */
  record ScanReport(Scan scan, List<String> remainder, ScanStats stats) {}
}
