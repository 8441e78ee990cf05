package io.hdstore.sdk.query;

import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.Scan;
import io.hdstore.domain.schema.Field;
import io.hdstore.interchange.query.HdQuery;
import io.hdstore.sdk.connection.Connection;
import java.util.List;
import java.util.Objects;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.jspecify.annotations.Nullable;

/**
 * Runs queries, any number at once and from any thread. Failures are {@link HdException}s.
 *
 * <p>Close the tables that it has given out before the client, and the client before its
 * connection.
 */
public final class QueryClient implements AutoCloseable {
  private final Connection connection;
  private final BufferAllocator allocator;
  private final Runs runs;
  private final SqlRunner sql;

  public QueryClient(Connection connection) {
    this(connection, QueryOptions.defaults());
  }

  public QueryClient(Connection connection, QueryOptions options) {
    requireArrowFlag();
    BufferAllocator parent = options.allocator();
    this.connection = connection;
    this.allocator = parent == null ? new RootAllocator() : parent;
    this.runs = new Runs(connection, options, allocator);
    this.sql = new SqlRunner(options, runs.timer());
  }

  /**
   * The records that the query names.
   *
   * @throws HdException at once if the query does not fit its dataset, or is a full scan that was
   *     not acknowledged
   */
  public QueryHandle query(HdQuery query) {
    Scan scan = scan(query);
    return runs.open(
        query.id(),
        TypeHints.of(ScanResult.fields(scan)),
        run -> new ScanResult(ScanResult.fields(scan), run.dispatch(query, scan).prepare(scan)));
  }

  /** The rows of a table in hand, for a search or a graph. */
  public QueryHandle read(LocalTable table) {
    List<Field> fields = table.schema().shownFields();
    return runs.open(0, TypeHints.of(fields), _ -> new ScanResult(fields, table.rows()));
  }

  /**
   * A statement over the service's datasets, which the storage nodes answer as far as they can.
   *
   * @param parameters the values of {@code $1}, {@code $2} and so on
   */
  public QueryHandle sql(String statement, @Nullable Object... parameters) {
    return new SqlScope(sql, runs, 0, run -> new ClusterSource(connection, run))
        .sql(statement, parameters);
  }

  /** SQL over what the query would give, as a table with its dataset's name. */
  public SqlScope over(HdQuery query) {
    Scan scan = scan(query);
    return new SqlScope(sql, runs, query.id(), run -> new NarrowedSource(query, scan, run));
  }

  /** SQL over tables in hand, which reaches no service. */
  public SqlScope over(LocalTable... tables) {
    HeldSource source = new HeldSource(List.of(tables));
    return new SqlScope(sql, runs, 0, _ -> source);
  }

  /** Arms the listener for a query that the caller will dispatch by its own route. */
  public ArmedQuery arm(HdQuery query) {
    return new ArmedQuery(query, scan(query), runs, sql);
  }

  /** Stops a query from any thread, and says whether it was running. */
  public boolean cancel(long queryId) {
    return runs.cancel(queryId);
  }

  /** The allocator of this client's Arrow memory. */
  public BufferAllocator allocator() {
    return allocator;
  }

  /** See {@link Connection#health}. */
  public String health() {
    return connection.health();
  }

  /** This client's counts, as Prometheus text. */
  public String metrics() {
    return runs.metrics();
  }

  /** Cancels the queries that are still running. */
  @Override
  public void close() {
    try (sql) {
      runs.close();
    }
  }

  /** Without it Arrow fails only at the first rows, and does not name the flag. */
  private static void requireArrowFlag() {
    Module arrow = BufferAllocator.class.getModule();
    if (!Object.class.getModule().isOpen("java.nio", arrow)) {
      throw new HdException(
          ErrorCode.INVALID_REQUEST,
          "Arrow needs the JVM flag --add-opens=java.base/java.nio="
              + Objects.requireNonNullElse(arrow.getName(), "ALL-UNNAMED"));
    }
  }

  private Scan scan(HdQuery query) {
    return query.toScan(connection.dataset(query.dataset()));
  }
}
