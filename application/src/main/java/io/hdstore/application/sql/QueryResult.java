package io.hdstore.application.sql;

import io.hdstore.application.fault.Faults;
import io.hdstore.application.scan.Query;
import io.hdstore.domain.column.Rows;
import io.hdstore.domain.error.ErrorCode;
import io.hdstore.domain.error.HdException;
import io.hdstore.domain.query.QueryLifecycle;
import io.hdstore.domain.query.ScanStats;
import java.util.List;
import java.util.OptionalLong;
import org.jspecify.annotations.Nullable;

/** A query's rows. However they end, it ends the lifecycle and releases the snapshot. */
final class QueryResult implements Result {
  private final SqlEngine.Execution execution;
  private final Query query;
  private final QueryLifecycle lifecycle;
  private boolean exhausted;
  private boolean closed;
  private volatile boolean reading;

  QueryResult(SqlEngine.Execution execution, Query query, QueryLifecycle lifecycle) {
    this.execution = execution;
    this.query = query;
    this.lifecycle = lifecycle;
  }

  /** Ends the lifecycle with the failure, and returns that as the user should see it. */
  static HdException fail(QueryLifecycle lifecycle, Throwable failure) {
    HdException reason =
        switch (failure) {
          case OutOfMemoryError _ ->
              new HdException(ErrorCode.OUT_OF_MEMORY, "The query ran out of memory", failure);
          case StackOverflowError _ ->
              new HdException(
                  ErrorCode.LIMIT_EXCEEDED, "The statement is nested too deeply", failure);
          default -> Faults.explain(failure);
        };
    lifecycle.fail(reason);
    return reason;
  }

  @Override
  public String command() {
    return "SELECT";
  }

  @Override
  public List<ResultColumn> columns() {
    return execution.columns();
  }

  @Override
  public List<String> notices() {
    return execution.notices();
  }

  @Override
  public ScanStats stats() {
    return execution.stats();
  }

  @Override
  public synchronized @Nullable Rows next() {
    if (exhausted) {
      return null;
    }
    Rows rows = read();
    if (rows == null) {
      exhausted = true;
      close();
    }
    return rows;
  }

  private @Nullable Rows read() {
    reading = true;
    try {
      lifecycle.checkRunning();
      Rows rows = execution.next();
      reading = false;
      // An ending during the call left the release to this thread.
      lifecycle.checkRunning();
      return rows;
    } catch (RuntimeException | OutOfMemoryError failure) {
      HdException reason = fail(lifecycle, failure);
      close();
      throw reason;
    }
  }

  /** The lines of {@code EXPLAIN}. To analyze, it reads and drops every row. */
  synchronized List<String> explain(boolean analyze) {
    long count = 0;
    if (analyze) {
      for (Rows rows = read(); rows != null; rows = read()) {
        count += rows.size();
      }
    }
    return Explanation.lines(
        execution, query, analyze ? OptionalLong.of(count) : OptionalLong.empty());
  }

  List<SqlEngine.ScanReport> scans() {
    return execution.scans();
  }

  /** After a time-out nothing waits for a caller that has stopped reading. */
  void closeUnlessReading() {
    if (!reading) {
      close();
    }
  }

  synchronized boolean isClosed() {
    return closed;
  }

  @Override
  public void close() {
    // Ending the lifecycle first stops a next() on another thread, which holds the lock.
    lifecycle.complete();
    synchronized (this) {
      if (!closed) {
        closed = true;
        try (query) {
          execution.close();
        }
      }
    }
  }
}
